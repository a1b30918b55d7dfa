package dev.weir.server.job;

import dev.weir.engine.reader.Extent;
import dev.weir.server.cluster.ClusterJob;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The live jobs that this gateway keeps running. */
final class Supervisor implements AutoCloseable {
    private final Transactions database;
    private final Launcher launcher;
    private final QuerySource queries;
    private final Map<Long, LiveJob> jobs = new ConcurrentHashMap<>();

    Supervisor(Transactions database, Launcher launcher, QuerySource queries) {
        this.database = database;
        this.launcher = launcher;
        this.queries = queries;
    }

    LiveJob start(Launcher.Plan plan) {
        return supervise(plan.id(), plan.extent(), launcher.launch(plan), plan);
    }

    /** Goes on from the job's checkpoint, in the background. */
    LiveJob resume(long id) {
        return supervise(id, new Extent.AsDeclared(), null, null);
    }

    private LiveJob supervise(long id, Extent extent, @Nullable ClusterJob firstRun, Launcher.@Nullable Plan plan) {
        LiveJob job = new LiveJob(id, extent, database, launcher, queries);
        jobs.put(id, job);
        job.start(firstRun, plan);
        return job;
    }

    Optional<LiveJob> find(long id) {
        return Optional.ofNullable(jobs.get(id));
    }

    /** Of those that have not ended. */
    List<Long> ids() {
        return jobs.entrySet().stream()
                .filter(job -> !job.getValue().hasEnded())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Returns once its run has ended. */
    void stop(long id) {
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
