package dev.weir.engine.operator.calc;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.ledger.Ledger;
import dev.weir.engine.ledger.LedgerEntry;
import java.io.Serializable;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.util.RowDataUtil;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Expressions that account for a row on which they fail.
 *
 * @param shownColumns the input columns by which a failed row is shown
 * @param source the stream that the rows come from, or empty if there are several
 */
public record GuardedExpressions(Expressions expressions, RowType shownColumns, String source, boolean setsBadRowsAside)
        implements Serializable {

    /** The projected row, or null if it is filtered out or set aside. */
    public @Nullable RowData apply(RowData row, Output<?> ledger) {
        try {
            return expressions.apply(row);
        } catch (WeirException failure) {
            String shown = RowJson.render(shownColumns, row);
            if (!setsBadRowsAside) {
                throw failure.withDetail("The row was " + shown + ".");
            }
            // A retraction fails just as the row did, which was reported then.
            if (RowDataUtil.isAccumulateMsg(row)) {
                var rejected = new LedgerEntry.RejectedRow(source, "", shown, failure.getMessage());
                ledger.collect(Ledger.TAG, new StreamRecord<LedgerEntry>(rejected));
            }
            return null;
        }
    }
}
