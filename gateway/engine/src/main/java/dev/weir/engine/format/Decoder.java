package dev.weir.engine.format;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Turns a stream's messages or files into rows. Safe to share between threads. */
public interface Decoder {
    /**
     * What a job asks of a decoder.
     *
     * @param wanted the declared columns that rows are to have, by index
     * @param zone the zone of times that name none
     * @param key the declared columns by which changes replace rows; empty if each must take the old row back
     * @param withMetadata whether {@link MessageBatch#metadata} will be called
     */
    record Request(RowType declared, List<Integer> wanted, ZoneId zone, List<Integer> key, boolean withMetadata) {
        public Request(RowType declared, List<Integer> wanted, ZoneId zone) {
            this(declared, wanted, zone, List.of(), false);
        }

        /** Leaves out the names that the columns lack. */
        public static List<Integer> indexesIn(RowType columns, List<String> names) {
            return names.stream()
                    .map(columns::getFieldIndex)
                    .filter(column -> column >= 0)
                    .toList();
        }

        public static Request allOf(RowType declared, ZoneId zone) {
            return new Request(
                    declared,
                    IntStream.range(0, declared.getFieldCount()).boxed().toList(),
                    zone);
        }
    }

    /** One reading of a file. */
    interface Input {
        Path file();

        /** Where decoding starts: {@link Cut#START}, or the end of some rows that an earlier reading gave. */
        Cut from();

        /** Whether a writer may be in the middle of the last row. */
        boolean growing();

        /** The bytes from the file's start, decompressed. */
        InputStream content() throws IOException;

        /** About how long the content is. */
        long estimatedBytes() throws IOException;
    }

    /** Takes a file's records in order, and may wait until there is room for them. */
    interface Output {
        void accept(FileRows records) throws InterruptedException;
    }

    /**
     * @param values null for a tombstone
     * @param positions names the message with a given index
     */
    MessageBatch decode(List<byte @Nullable []> values, IntFunction<String> positions);

    /**
     * Reads a file to its end.
     *
     * @param names collects the names of the fields, in a format whose rows name them
     * @throws WeirException if the rest of the file can't be decoded
     */
    void read(Input input, SeenNames names, Output output) throws IOException, InterruptedException;

    /** Whether {@link #read} can fail only because a writer has not finished the file. */
    boolean failsIfCutShort();

    /** The rows that a file's records stand for. A change can be several, or none. */
    default RowBatch rowsOf(RowBatch records) {
        return records;
    }

    /** What to tell the user once all files are read. */
    default List<String> notices(SeenNames names) {
        return List.of();
    }

    /** @throws WeirException unless the message is exactly one good row */
    default RowData decodeOne(byte[] message) {
        RowBatch rows = decode(List.of(message), index -> "");
        String problem = rows.size() == 1 ? rows.problem(0) : "It holds several rows.";
        if (problem != null) {
            throw new WeirException(ErrorCode.UNREADABLE_ROW, problem);
        }
        return rows.row(0);
    }
}
