package dev.weir.engine.sink;

import static org.apache.flink.types.StringValue.readString;
import static org.apache.flink.types.StringValue.writeString;

import dev.weir.engine.ledger.LedgerEntry.PartitionProgress;
import dev.weir.engine.ledger.LedgerEntry.SourceProgress;
import dev.weir.engine.ledger.LedgerEntry.WindowProgress;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.util.function.SupplierWithException;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * {@link Progress} as a checkpoint holds it, field by field, so that no name in the code is stored. The version is
 * that of the sink's whole state. Whoever changes what is written raises it, and keeps reading the earlier ones.
 */
final class ProgressFormat {
    static final int VERSION = 3;

    private ProgressFormat() {}

    static byte[] write(Progress progress) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(256);
        Progress.Counts added = progress.added();
        writeLongs(out, added.read(), added.corrected(), added.tooLate(), added.rejected(), added.written());
        writeList(out, added.disorder().entrySet(), step -> {
            writeString(step.getKey().source(), out);
            writeLongs(out, step.getKey().millis(), step.getValue());
        });
        out.writeLong(progress.watermark());
        writeList(out, progress.sources(), source -> writeSource(source, out));
        writeList(out, progress.windows(), window -> {
            writeString(window.operator(), out);
            writeLongs(out, window.nextClose(), window.stateBytes());
        });
        writeList(out, progress.notices(), notice -> writeString(notice, out));
        return out.getCopyOfBuffer();
    }

    static Progress read(int version, byte[] bytes) throws IOException {
        if (version == 1) {
            return SerializedProgress.from(bytes);
        }
        DataInput in = new DataInputDeserializer(bytes);
        return new Progress(
                new Progress.Counts(
                        in.readLong(), in.readLong(), in.readLong(), in.readLong(), in.readLong(), readDisorder(in)),
                in.readLong(),
                readList(in, () -> readSource(in)),
                readList(in, () -> readWindows(version, in)),
                readList(in, () -> readString(in)));
    }

    private static Map<Progress.Behind, Long> readDisorder(DataInput in) throws IOException {
        return readList(in, () -> Map.entry(new Progress.Behind(readString(in), in.readLong()), in.readLong())).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static void writeSource(SourceProgress source, DataOutput out) throws IOException {
        writeString(source.source(), out);
        writeString(source.reader(), out);
        writeLongs(out, source.watermark(), source.servedRequest(), source.lostThrough());
        writeString(source.trouble(), out);
        out.writeLong(source.delay());
        writeList(out, source.partitions(), partition -> {
            writeString(partition.partition(), out);
            writeString(partition.position(), out);
            out.writeLong(partition.watermark());
            out.writeBoolean(partition.idle());
            writeLongs(out, partition.unread(), partition.lastRowAt());
        });
    }

    private static SourceProgress readSource(DataInput in) throws IOException {
        return new SourceProgress(
                readString(in),
                readString(in),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                readString(in),
                in.readLong(),
                readList(in, () -> readPartition(in)));
    }

    private static WindowProgress readWindows(int version, DataInput in) throws IOException {
        String operator = readString(in);
        long nextClose = in.readLong();
        // Format 2 has the start of the oldest session here.
        in.skipBytes(version == 2 ? Long.BYTES : 0);
        return new WindowProgress(operator, nextClose, in.readLong());
    }

    private static PartitionProgress readPartition(DataInput in) throws IOException {
        return new PartitionProgress(
                readString(in), readString(in), in.readLong(), in.readBoolean(), in.readLong(), in.readLong());
    }

    private static void writeLongs(DataOutput out, long... values) throws IOException {
        for (long value : values) {
            out.writeLong(value);
        }
    }

    private static <T> void writeList(DataOutput out, Collection<T> items, ThrowingConsumer<T, IOException> writer)
            throws IOException {
        out.writeInt(items.size());
        for (T item : items) {
            writer.accept(item);
        }
    }

    private static <T> List<T> readList(DataInput in, SupplierWithException<T, IOException> reader) throws IOException {
        List<T> items = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            items.add(reader.get());
        }
        return items;
    }
}
