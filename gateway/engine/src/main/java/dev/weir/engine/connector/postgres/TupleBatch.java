package dev.weir.engine.connector.postgres;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Limits;
import dev.weir.engine.format.RowBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ByteConverter;

/** Rows of a binary {@code COPY}. Each row of a stored stream starts with its number and its place on disk. */
final class TupleBatch implements RowBatch {
    private static final int MOST_ROWS = 4096;
    private static final int MOST_BYTES = 1 << 20;
    private static final int NUMBER_AT = Short.BYTES + Integer.BYTES;
    private static final int PLACE_AT = NUMBER_AT + Long.BYTES + Integer.BYTES;
    private static final int PLACE_BYTES = 6;

    /**
     * @param declared how many of the fields are the relation's own columns, and not metadata
     * @param wholeRows fetches a batch's rows with the columns that were left out, if any were
     */
    record Layout(
            String source,
            TupleDecoder decoder,
            int declared,
            boolean numbered,
            @Nullable Function<TupleBatch, Map<Long, Supplier<String>>> wholeRows) {}

    private final Layout layout;
    private final long rowsBefore;
    private final int start;
    private final List<byte[]> tuples = new ArrayList<>();

    /** A row, or the sentence that says why there is none. */
    private final List<Object> decoded = new ArrayList<>();

    private int bytes;
    private @Nullable Map<Long, Supplier<String>> whole;

    TupleBatch(Layout layout, long rowsBefore) {
        this.layout = layout;
        this.rowsBefore = rowsBefore;
        start = layout.numbered() ? PLACE_AT + PLACE_BYTES : Short.BYTES;
    }

    void add(byte[] tuple, boolean tooLong) {
        tuples.add(tuple);
        bytes += tuple.length;
        try {
            decoded.add(tooLong ? Limits.ROW_TOO_LONG : layout.decoder().decode(tuple, start));
        } catch (WeirException e) {
            decoded.add(e.getMessage());
        }
    }

    boolean isFull() {
        return tuples.size() >= MOST_ROWS || bytes >= MOST_BYTES;
    }

    long number(int index) {
        return layout.numbered() ? ByteConverter.int8(tuples.get(index), NUMBER_AT) : rowsBefore + index + 1;
    }

    /** The block, followed by 16 bits for the slot. */
    long place(int index) {
        return ByteConverter.int8(tuples.get(index), PLACE_AT - Short.BYTES) & 0xFFFF_FFFF_FFFFL;
    }

    @Override
    public int size() {
        return tuples.size();
    }

    @Override
    public @Nullable String problem(int index) {
        return decoded.get(index) instanceof String problem ? problem : null;
    }

    @Override
    public RowData row(int index) {
        return (RowData) decoded.get(index);
    }

    @Override
    public String position(int index) {
        return layout.source() + " row " + number(index);
    }

    @Override
    public String wholeRow(int index) {
        Function<TupleBatch, Map<Long, Supplier<String>>> fetch = layout.wholeRows();
        if (whole == null && fetch != null) {
            whole = fetch.apply(this);
        }
        Supplier<String> json = whole == null ? null : whole.get(number(index));
        return json == null ? layout.decoder().toJson(tuples.get(index), start, layout.declared()) : json.get();
    }
}
