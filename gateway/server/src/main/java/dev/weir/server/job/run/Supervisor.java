package dev.weir.server.job.run;

import dev.weir.engine.reader.Extent;
import dev.weir.server.catalog.Store;
import dev.weir.server.cluster.ClusterJob;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The live jobs that this gateway keeps running. */
public final class Supervisor implements AutoCloseable {
    private final Store store;
    private final Launcher launcher;
    /** After a restart all jobs want to be planned at once, which would starve statements. */
    private final Semaphore planning = new Semaphore(2, true);

    private final Map<Long, LiveJob> jobs = new ConcurrentHashMap<>();

    public Supervisor(Store store, Launcher launcher) {
        this.store = store;
        this.launcher = launcher;
    }

    LiveJob start(Launcher.Plan plan) {
        return supervise(plan.id(), plan.extent(), launcher.launch(plan), plan);
    }

    /** Goes on from the job's checkpoint, in the background. */
    public LiveJob resume(long id) {
        return supervise(id, new Extent.AsDeclared(), null, null);
    }

    private LiveJob supervise(long id, Extent extent, @Nullable ClusterJob firstRun, Launcher.@Nullable Plan plan) {
        LiveJob job = new LiveJob(id, extent, store, launcher, planning);
        jobs.put(id, job);
        job.start(firstRun, plan);
        return job;
    }

    public Optional<LiveJob> find(long id) {
        return Optional.ofNullable(jobs.get(id));
    }

    /** Of those that have not ended. */
    public List<Long> ids() {
        return jobs.entrySet().stream()
                .filter(job -> !job.getValue().hasEnded())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns once its run has ended. */
    public void stop(long id) {
        LiveJob job = jobs.remove(id);
        if (job != null) {
            job.stop().join();
        }
    }

    @Override
    public void close() {
        jobs.values().stream().map(LiveJob::stop).toList().forEach(CompletableFuture::join);
        jobs.clear();
    }
}
