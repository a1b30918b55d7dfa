package dev.weir.planner.flink;

import static dev.weir.planner.flink.PrivateField.field;

import java.util.List;
import org.apache.flink.runtime.memory.SharedResources;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.taskexecutor.TaskExecutor;

/** The fields through which the gateway gives the embedded cluster's jobs the resources that it uses itself. */
public final class ClusterFields {
    public static final PrivateField<List<TaskExecutor>> TASK_MANAGERS = field("taskManagers", MiniCluster.class);
    public static final PrivateField<SharedResources> SHARED_RESOURCES = field("sharedResources", TaskExecutor.class);

    private ClusterFields() {}
}
