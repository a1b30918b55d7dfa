package dev.weir.engine.worker;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.memory.SharedResources;
import org.apache.flink.util.FlinkRuntimeException;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.Preconditions;

/**
 * One operator's leases on what it shares with others in its TaskManager. Flink keeps each resource by name, from the
 * first lease to the last. One that is {@link AutoCloseable} is then closed, so no thread outlives the jobs that use it.
 */
public final class Worker implements AutoCloseable {
    /** Differs for each class loader that has loaded Weir. */
    private static final UUID CLASS_LOADER = UUID.randomUUID();

    /** Another class loader's holder is of another class, but still a {@code Supplier}. */
    private record Holder(Object get) implements Supplier<Object>, AutoCloseable {
        /** Flink calls this under a lock that every job needs, and closing a resource may take long. */
        @Override
        public void close() {}
    }

    private final SharedResources resources;
    private final String job;
    private final Map<String, Object> leases = new HashMap<>();
    private boolean closed;

    /** @param job names the run of a job that the operator belongs to */
    public Worker(SharedResources resources, String job) {
        this.resources = resources;
        this.job = job;
    }

    public static Worker of(Environment task) {
        return new Worker(task.getSharedResources(), task.getJobID().toString());
    }

    /** Shares with the job's other operators. */
    public <T> T shareInJob(String name, Supplier<T> maker) {
        return shareInClassLoader(name + " of " + job, maker);
    }

    /** Shares with all jobs on the embedded cluster. On any other, each job has a class loader of its own. */
    public <T> T shareInClassLoader(String name, Supplier<T> maker) {
        return share(name + " in " + CLASS_LOADER, maker);
    }

    /**
     * Shares with all jobs. They may have nothing in common but the classes of the JDK and of Flink, so only those may
     * appear in {@code T}. They may also be of another version of Weir, so a new {@code T} needs a new name.
     */
    @SuppressWarnings("unchecked")
    public synchronized <T> T share(String name, Supplier<T> maker) {
        Preconditions.checkState(!closed, "The operator has been closed");
        return (T) leases.computeIfAbsent("weir: " + name, key -> lease(key, maker));
    }

    private Object lease(String key, Supplier<?> maker) {
        try {
            AutoCloseable holder = resources
                    .<AutoCloseable>getOrAllocateSharedResource(key, this, size -> new Holder(maker.get()), 0)
                    .resourceHandle();
            return ((Supplier<?>) holder).get();
        } catch (Exception e) {
            throw new FlinkRuntimeException(e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        List<AutoCloseable> unused = new ArrayList<>();
        leases.forEach((key, resource) -> IOUtils.closeQuietly(() -> resources.release(key, this, size -> {
            if (resource instanceof AutoCloseable closeable) {
                unused.add(closeable);
            }
        })));
        IOUtils.closeAllQuietly(unused);
    }
}
