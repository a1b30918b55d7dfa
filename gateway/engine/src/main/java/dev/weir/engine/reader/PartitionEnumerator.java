package dev.weir.engine.reader;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SplitsAssignment;
import org.apache.flink.runtime.operators.coordination.CoordinatorStore;
import org.jspecify.annotations.Nullable;

/**
 * A stream's part in the JobManager. It assigns partitions to readers, and pauses the checkpoints of a quiet job.
 *
 * <p>It is the fetchers that look for partitions. They are connected to the source anyway, and a flush has to see
 * every partition that exists at that moment. So the enumerator has no state: a reader that is restored without one of
 * its splits finds that partition again.
 *
 * <p>It pauses checkpoints by claiming a backlog, for which the job has a very long checkpoint interval. Flink heeds
 * any one source's claim, so the enumerators of a job agree first.
 */
final class PartitionEnumerator implements SplitEnumerator<PartitionSplit, @Nullable Void> {
    /** A reader has found these partitions, and waits to be given them. */
    record Found(List<String> partitions) implements SourceEvent {}

    /** @param quiet whether a reader has no need of further checkpoints for now */
    record Vote(boolean quiet) implements SourceEvent {}

    private final SplitEnumeratorContext<PartitionSplit> context;
    private final Set<PartitionEnumerator> voters;
    private final boolean claims;
    private volatile boolean quiet;
    private boolean paused;

    /**
     * @param store shared by the job's coordinators
     * @param claims false for a source that ends, since a claim is also announced to its task
     */
    @SuppressWarnings("unchecked")
    PartitionEnumerator(SplitEnumeratorContext<PartitionSplit> context, CoordinatorStore store, boolean claims) {
        this.context = context;
        this.claims = claims;
        store.putIfAbsent(Vote.class, ConcurrentHashMap.newKeySet());
        voters = (Set<PartitionEnumerator>) store.get(Vote.class);
    }

    @Override
    public void handleSourceEvent(int reader, SourceEvent event) {
        if (event instanceof Found found) {
            // In one step, so that the reader never takes some of a stream's partitions for all of them.
            context.assignSplits(new SplitsAssignment<>(Map.of(
                    reader,
                    found.partitions().stream()
                            .map(name -> PartitionSplit.at(name, null))
                            .toList())));
            return;
        }
        quiet = ((Vote) event).quiet();
        if (voters.add(this) && claims) {
            // A claim from before a restart outlives the enumerator that made it.
            context.setIsProcessingBacklog(false);
        }
        askAll();
    }

    private void askAll() {
        voters.stream()
                .filter(voter -> voter.claims)
                .forEach(voter -> voter.context.runInCoordinatorThread(voter::decide));
    }

    private void decide() {
        boolean allQuiet = voters.stream().allMatch(voter -> voter.quiet);
        if (allQuiet != paused) {
            paused = allQuiet;
            context.setIsProcessingBacklog(allQuiet);
        }
    }

    @Override
    public void close() {
        if (voters.remove(this)) {
            askAll();
        }
    }

    @Override
    public @Nullable Void snapshotState(long checkpointId) {
        return null;
    }

    @Override
    public void start() {}

    @Override
    public void addReader(int reader) {}

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {}

    @Override
    public void addSplitsBack(List<PartitionSplit> splits, int reader) {}
}
