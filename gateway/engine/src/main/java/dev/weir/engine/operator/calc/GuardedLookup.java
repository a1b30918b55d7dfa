package dev.weir.engine.operator.calc;

import dev.weir.engine.Initializer;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.ledger.Ledger;
import dev.weir.engine.ledger.LedgerEntry;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.types.logical.RowType;

/** Sets aside the keys whose rows can't be read, such as those on which a view fails. Such a key matches nothing. */
public final class GuardedLookup extends LookupFunction {
    private static final long serialVersionUID = 1L;
    private static final Set<ErrorCode> OF_ONE_KEY =
            Set.of(ErrorCode.UNREADABLE_ROW, ErrorCode.INVALID_VALUE, ErrorCode.OUT_OF_RANGE);

    private final LookupFunction table;
    private final String source;
    private final RowType keyColumns;

    private transient LedgerTap tap;

    public GuardedLookup(LookupFunction table, String source, RowType keyColumns) {
        this.table = table;
        this.source = source;
        this.keyColumns = keyColumns;
    }

    @Initializer
    @Override
    public void open(FunctionContext context) throws Exception {
        tap = LedgerTap.latest();
        table.open(context);
    }

    @Override
    public Collection<RowData> lookup(RowData key) throws IOException {
        try {
            return table.lookup(key);
        } catch (WeirException fault) {
            if (!OF_ONE_KEY.contains(fault.code())) {
                throw fault;
            }
            var rejected =
                    new LedgerEntry.RejectedRow(source, "lookup", RowJson.render(keyColumns, key), fault.getMessage());
            tap.ledger().collect(Ledger.TAG, new StreamRecord<LedgerEntry>(rejected));
            return List.of();
        }
    }

    @Override
    public void close() throws Exception {
        table.close();
    }
}
