package dev.weir.engine.operator.calc;

import dev.weir.engine.Initializer;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.ledger.Ledger;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.ledger.LedgerReporter;
import dev.weir.engine.ledger.RefusedResults;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.util.RowDataUtil;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Casts results to the columns of an {@code INSERT}'s target, and accounts for those that don't fit.
 *
 * <p>For a target with a key, an update's two halves become one upsert, and an update that does not fit becomes a
 * delete, since the earlier value would pass for the result.
 */
public final class Assignment extends ExpressionOperator
        implements OneInputStreamOperator<RowData, RowData>, LedgerReporter {
    private static final long serialVersionUID = 1L;

    /**
     * @param casts gives the target's columns, and then whether the row has each of the problems
     * @param key gives the target's columns with all but the key left NULL; null unless rows are replaced by key
     * @param shown the query's columns, with the target's names
     * @param job its name
     */
    public record Spec(
            Expressions casts,
            List<String> problems,
            @Nullable Expressions key,
            RowType shown,
            RowType columns,
            String job,
            boolean setsBadRowsAside)
            implements Serializable {}

    private final Spec spec;

    private transient ProjectedRowData columns;
    private transient RowDataSerializer keys;

    /** Held for one row, which mostly has the same key and then replaces it. */
    private transient @Nullable BinaryRowData delete;

    public Assignment(Spec spec) {
        super(spec.casts(), spec.key());
        this.spec = spec;
    }

    @Initializer
    @Override
    public void open() throws Exception {
        super.open();
        columns = ProjectedRowData.from(
                IntStream.range(0, spec.columns().getFieldCount()).toArray());
        keys = new RowDataSerializer(spec.columns());
    }

    @Override
    public void processElement(StreamRecord<RowData> element) {
        RowData row = element.getValue();
        RowKind kind = row.getRowKind();
        if (spec.key() != null && RowDataUtil.isRetractMsg(row)) {
            deleteKeyOf(row);
            return;
        }
        RowData cast = cast(row);
        if (cast == null) {
            if (spec.key() != null && kind == RowKind.UPDATE_AFTER) {
                deleteKeyOf(row);
            }
            return;
        }
        if (delete != null && delete.equals(keyOf(row))) {
            delete = null;
            kind = RowKind.UPDATE_AFTER;
        }
        finish();
        cast.setRowKind(kind);
        send(columns.replaceRow(cast));
    }

    /** Null if the row does not fit. */
    private @Nullable RowData cast(RowData row) {
        String problem = null;
        try {
            RowData cast = Objects.requireNonNull(spec.casts().apply(row));
            for (int i = 0; problem == null && i < spec.problems().size(); i++) {
                if (cast.getBoolean(columns.getArity() + i)) {
                    problem = spec.problems().get(i);
                }
            }
            if (problem == null) {
                return cast;
            }
        } catch (WeirException failure) {
            if (!spec.setsBadRowsAside()) {
                throw failure.withDetail("The row is " + RowJson.render(spec.shown(), row))
                        .withHint("Give the column of \"" + spec.job()
                                + "\" a wider type, or filter the value in the query.");
            }
            problem = failure.getMessage();
        }
        // A retraction fails just as the row did, which was reported then.
        if (RowDataUtil.isAccumulateMsg(row)) {
            LedgerEntry rejected =
                    RefusedResults.of(spec.job(), RowJson.render(spec.shown(), row), problem, spec.setsBadRowsAside());
            output.collect(Ledger.TAG, new StreamRecord<>(rejected));
        }
        return null;
    }

    private void deleteKeyOf(RowData row) {
        BinaryRowData key = keyOf(row);
        if (key != null && !key.equals(delete)) {
            finish();
            delete = key;
        }
    }

    /** Null if the key does not fit, so that no row with it has been written. */
    private @Nullable BinaryRowData keyOf(RowData row) {
        try {
            RowData key = Objects.requireNonNull(spec.key()).apply(row);
            if (key == null) {
                return null;
            }
            key.setRowKind(RowKind.DELETE);
            return keys.toBinaryRow(key).copy();
        } catch (WeirException unfit) {
            return null;
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        finish();
    }

    @Override
    public void finish() {
        if (delete != null) {
            send(delete);
            delete = null;
        }
    }
}
