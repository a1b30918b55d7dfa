package dev.weir.engine.reader;

import dev.weir.engine.reader.PulseSource.Nothing;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.jspecify.annotations.Nullable;

/**
 * Stops a job's checkpoints while all its streams are quiet, by claiming a backlog, for which the job has a very long
 * checkpoint interval. Flink heeds any one source's claim, so those of a job, which share the JobManager, agree first.
 */
final class CheckpointPause implements SplitEnumerator<Nothing, Nothing> {
    record Vote(boolean quiet) implements SourceEvent {}

    private static final Set<CheckpointPause> VOTERS = ConcurrentHashMap.newKeySet();

    private final SplitEnumeratorContext<Nothing> context;
    private final long jobId;
    private final boolean claims;
    private volatile boolean quiet;
    private boolean paused;

    /** @param claims false for a source that ends, since a claim is also announced to its task */
    CheckpointPause(SplitEnumeratorContext<Nothing> context, long jobId, boolean claims) {
        this.context = context;
        this.jobId = jobId;
        this.claims = claims;
    }

    @Override
    public void start() {}

    @Override
    public void handleSourceEvent(int subtask, SourceEvent event) {
        boolean first = VOTERS.add(this);
        quiet = ((Vote) event).quiet();
        if (first && claims) {
            // A claim from before a restart outlives the enumerator that made it.
            context.setIsProcessingBacklog(false);
        }
        askAll();
    }

    private void askAll() {
        for (CheckpointPause voter : VOTERS) {
            if (voter.jobId == jobId && voter.claims) {
                voter.context.runInCoordinatorThread(voter::decide);
            }
        }
    }

    private void decide() {
        boolean allQuiet = VOTERS.stream().allMatch(voter -> voter.jobId != jobId || voter.quiet);
        if (allQuiet != paused) {
            paused = allQuiet;
            context.setIsProcessingBacklog(allQuiet);
        }
    }

    @Override
    public void close() {
        if (VOTERS.remove(this)) {
            askAll();
        }
    }

    @Override
    public Nothing snapshotState(long checkpointId) {
        return new Nothing();
    }

    @Override
    public void handleSplitRequest(int subtask, @Nullable String host) {}

    @Override
    public void addSplitsBack(List<Nothing> splits, int subtask) {}

    @Override
    public void addReader(int subtask) {}
}
