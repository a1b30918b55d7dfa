package dev.weir.engine.sink;

import dev.weir.engine.ledger.LedgerEntry.PartitionProgress;
import dev.weir.engine.ledger.LedgerEntry.SourceProgress;
import dev.weir.engine.ledger.LedgerEntry.WindowProgress;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * Reads {@link Progress} in format 1, which is Java's serialization of the records that 0.1.0 had. Each of those has a
 * stand-in here that turns itself into today's. The stand-ins' component names and the keys of {@link #STAND_INS} are
 * in users' checkpoints, so they never change.
 */
@SuppressWarnings("UnusedMethod")
final class SerializedProgress extends ObjectInputStream {
    /** By the stored name without its package. */
    private static final Map<String, Class<?>> STAND_INS = Map.of(
            "Progress", Whole.class,
            "Progress$Counts", Added.class,
            "Progress$Behind", Step.class,
            "LedgerEntry$SourceProgress", OfSource.class,
            "LedgerEntry$PartitionProgress", OfPartition.class,
            "LedgerEntry$WindowProgress", OfWindows.class);

    private SerializedProgress(byte[] bytes) throws IOException {
        super(new ByteArrayInputStream(bytes));
    }

    static Progress from(byte[] bytes) throws IOException {
        try (SerializedProgress in = new SerializedProgress(bytes)) {
            return (Progress) in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }

    @Override
    protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
        ObjectStreamClass stored = super.readClassDescriptor();
        Class<?> standIn =
                STAND_INS.get(stored.getName().substring(stored.getName().lastIndexOf('.') + 1));
        return standIn == null ? stored : ObjectStreamClass.lookup(standIn);
    }

    private record Whole(
            Progress.Counts added,
            long watermark,
            List<SourceProgress> sources,
            List<WindowProgress> windows,
            List<String> notices)
            implements Serializable {
        private Object readResolve() {
            return new Progress(added, watermark, sources, windows, notices);
        }
    }

    private record Added(
            long read, long corrected, long tooLate, long rejected, long written, Map<Progress.Behind, Long> disorder)
            implements Serializable {
        private Object readResolve() {
            return new Progress.Counts(read, corrected, tooLate, rejected, written, disorder);
        }
    }

    private record Step(String source, long millis) implements Serializable {
        private Object readResolve() {
            return new Progress.Behind(source, millis);
        }
    }

    private record OfSource(
            String source,
            String reader,
            long newRows,
            long watermark,
            long servedRequest,
            long lostThrough,
            String trouble,
            long delay,
            Map<Long, Long> newDisorder,
            List<PartitionProgress> partitions)
            implements Serializable {
        private Object readResolve() {
            return new SourceProgress(
                    source, reader, watermark, servedRequest, lostThrough, trouble, delay, partitions);
        }
    }

    private record OfPartition(
            String partition, String position, long watermark, boolean idle, long unread, long lastRowAt)
            implements Serializable {
        private Object readResolve() {
            return new PartitionProgress(partition, position, watermark, idle, unread, lastRowAt);
        }
    }

    private record OfWindows(String operator, long newCorrections, long nextClose, long keptFrom, long stateBytes)
            implements Serializable {
        private Object readResolve() {
            return new WindowProgress(operator, nextClose, stateBytes);
        }
    }
}
