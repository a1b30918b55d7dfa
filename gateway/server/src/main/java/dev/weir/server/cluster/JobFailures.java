package dev.weir.server.cluster;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresErrors;
import java.net.SocketException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.apache.flink.runtime.checkpoint.CheckpointFailureManager;
import org.apache.flink.runtime.io.network.netty.exception.TransportException;
import org.apache.flink.runtime.io.network.partition.PartitionException;
import org.apache.flink.runtime.jobmanager.scheduler.NoResourceAvailableException;
import org.apache.flink.runtime.jobmaster.JobMasterException;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.rpc.exceptions.RpcException;
import org.apache.flink.runtime.state.BackendBuildingException;
import org.apache.flink.util.FlinkExpectedException;
import org.apache.flink.util.SerializedThrowable;
import org.apache.kafka.common.errors.RetriableException;

/** Finds, under Flink's layers of wrapping, why a job failed and whether that may pass. */
public final class JobFailures {
    private static final String CLUSTER_FAULT = "A part of the Flink cluster is unreachable.";
    private static final String CAUSED_BY = "Caused by: ";
    private static final int MAX_CAUSES = 100;
    private static final List<Class<? extends Throwable>> CLUSTER_FAULTS = List.of(
            JobMasterException.class,
            FlinkExpectedException.class,
            TransportException.class,
            PartitionException.class,
            RpcException.class,
            TimeoutException.class,
            SocketException.class);

    private JobFailures() {}

    /** Empty if the job finished. */
    public static Optional<WeirException> of(JobResult result) {
        if (result.isSuccess()) {
            return Optional.empty();
        }
        return Optional.of(result.getSerializedThrowable()
                .map(JobFailures::explain)
                .orElseGet(
                        () -> new WeirException(ErrorCode.CANCELLED, "The job was cancelled on the Flink cluster.")));
    }

    public static WeirException explain(Throwable failure) {
        List<Throwable> causes = causesOf(failure);
        Throwable root = causes.get(causes.size() - 1);
        String text = Objects.requireNonNullElse(root.getMessage(), root.toString())
                .lines()
                // A remote cluster sends its whole stack trace as the message.
                .reduce((kept, line) -> line.startsWith(CAUSED_BY) ? line.substring(CAUSED_BY.length()) : kept)
                .orElse("");
        Optional<WeirException> worded = first(causes, WeirException.class)
                .or(() -> first(causes, SQLException.class).map(PostgresErrors::translate));
        if (worded.isPresent()) {
            return worded.get();
        }
        if (causes.stream().anyMatch(cause -> String.valueOf(cause.getMessage()).contains("No space left on device"))) {
            return new WeirException(
                            ErrorCode.DISK_FULL, "The disk that holds checkpoints or working files is full.", failure)
                    .withDetail(text);
        }
        // Flink drops the cause of a failed checkpoint, and only logs it.
        if (text.startsWith(CheckpointFailureManager.EXCEEDED_CHECKPOINT_TOLERABLE_FAILURE_MESSAGE)) {
            return new WeirException(ErrorCode.IO_ERROR, "A checkpoint could not be saved.", failure)
                    .withHint(
                            "Check that the checkpoint directory can be written and that its disk is not full. The log has the cause.");
        }
        if (first(causes, OutOfMemoryError.class).isPresent()) {
            return new WeirException(ErrorCode.OUT_OF_MEMORY, "The job ran out of memory.", failure)
                    .withDetail(text)
                    .withHint(
                            "Give Weir more with WEIR_JAVA_OPTS=-Xmx…, or keep state on disk with -Dstate.backend.type=rocksdb.");
        }
        if (first(causes, BackendBuildingException.class).isPresent()) {
            return new WeirException(ErrorCode.INTERNAL, "The job's state could not be opened or restored.", failure)
                    .withDetail(text)
                    .withHint(
                            "If its checkpoint is damaged, rebuild the table with ALTER MATERIALIZED TABLE … AS SELECT ….");
        }
        if (first(causes, RetriableException.class).isPresent()) {
            return new WeirException(ErrorCode.UNREACHABLE, "Kafka is unreachable.", failure).withDetail(text);
        }
        if (first(causes, NoResourceAvailableException.class).isPresent()) {
            return new WeirException(
                    ErrorCode.TOO_MANY_CONNECTIONS, "The Flink cluster has too few free slots for the job.", failure);
        }
        if (CLUSTER_FAULTS.stream().anyMatch(kind -> first(causes, kind).isPresent())) {
            return new WeirException(ErrorCode.UNREACHABLE, CLUSTER_FAULT, failure).withDetail(text);
        }
        return new WeirException(
                ErrorCode.INTERNAL, "The job failed: " + text + (text.endsWith(".") ? "" : "."), failure);
    }

    public static boolean isClusterFault(WeirException failure) {
        return failure.getMessage().equals(CLUSTER_FAULT);
    }

    private static List<Throwable> causesOf(Throwable failure) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable cause = failure; cause != null && causes.size() < MAX_CAUSES; cause = cause.getCause()) {
            if (cause instanceof SerializedThrowable serialized) {
                cause = serialized.deserializeError(JobFailures.class.getClassLoader());
            }
            causes.add(cause);
        }
        return causes;
    }

    private static <T> Optional<T> first(List<Throwable> causes, Class<T> kind) {
        return causes.stream().filter(kind::isInstance).map(kind::cast).findFirst();
    }
}
