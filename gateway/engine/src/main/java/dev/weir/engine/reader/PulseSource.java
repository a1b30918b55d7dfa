package dev.weir.engine.reader;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** A source without splits or state. It gives its turns to the {@link ReadingOperator} behind it. */
final class PulseSource implements Source<Pulse, PulseSource.Nothing, PulseSource.Nothing> {
    private static final long serialVersionUID = 1L;

    record Nothing() implements SourceSplit {
        @Override
        public String splitId() {
            return "";
        }
    }

    private final long jobId;
    private final boolean endless;
    private final boolean checkpointed;

    PulseSource(StreamRead read) {
        jobId = read.job().jobId();
        endless = FetchContext.follows(read);
        checkpointed = read.liveJob();
    }

    @Override
    public Boundedness getBoundedness() {
        return endless ? Boundedness.CONTINUOUS_UNBOUNDED : Boundedness.BOUNDED;
    }

    @Override
    public SourceReader<Pulse, Nothing> createReader(SourceReaderContext context) {
        return new Reader(context, checkpointed);
    }

    @Override
    public SplitEnumerator<Nothing, Nothing> createEnumerator(SplitEnumeratorContext<Nothing> context) {
        return new CheckpointPause(context, jobId, endless);
    }

    @Override
    public SplitEnumerator<Nothing, Nothing> restoreEnumerator(SplitEnumeratorContext<Nothing> context, Nothing state) {
        return createEnumerator(context);
    }

    @Override
    public SimpleVersionedSerializer<Nothing> getSplitSerializer() {
        return new NothingSerializer();
    }

    @Override
    public SimpleVersionedSerializer<Nothing> getEnumeratorCheckpointSerializer() {
        return new NothingSerializer();
    }

    private static final class Reader implements SourceReader<Pulse, Nothing> {
        private final SourceReaderContext context;
        private final boolean checkpointed;
        private final Pulse pulse = new Pulse();
        private boolean quiet;

        Reader(SourceReaderContext context, boolean checkpointed) {
            this.context = context;
            this.checkpointed = checkpointed;
        }

        @Override
        public void start() {
            vote();
        }

        @Override
        public InputStatus pollNext(ReaderOutput<Pulse> output) {
            output.collect(pulse);
            if (pulse.isQuiet() != quiet) {
                quiet = pulse.isQuiet();
                vote();
            }
            return pulse.status();
        }

        private void vote() {
            if (checkpointed) {
                context.sendSourceEventToCoordinator(new CheckpointPause.Vote(quiet));
            }
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return pulse.available();
        }

        @Override
        public List<Nothing> snapshotState(long checkpointId) {
            return List.of();
        }

        @Override
        public void addSplits(List<Nothing> splits) {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {}
    }

    private static final class NothingSerializer implements SimpleVersionedSerializer<Nothing> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(Nothing nothing) {
            return new byte[0];
        }

        @Override
        public Nothing deserialize(int version, byte[] bytes) {
            return new Nothing();
        }
    }
}
