package dev.weir.engine.operator.window;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.ledger.RowTrace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.table.types.logical.RowType;

/** Accounts for the rows and results that a window operator leaves out. */
final class WindowLedger {
    private final WindowSpec spec;
    private final Consumer<LedgerEntry> entries;
    private final ProjectedRowData visible;
    private final RowType visibleType;
    private final RowType keyType;

    WindowLedger(WindowSpec spec, Consumer<LedgerEntry> entries) {
        this.spec = spec;
        this.entries = entries;
        List<Integer> columns = new ArrayList<>();
        for (int i = 0; i < spec.input().getFieldCount(); i++) {
            if (i != spec.accounting().traceColumn()) {
                columns.add(i);
            }
        }
        visible = ProjectedRowData.from(
                columns.stream().mapToInt(Integer::intValue).toArray());
        visibleType = typeOf(columns);
        keyType = typeOf(spec.grouping().columns());
    }

    private RowType typeOf(List<Integer> columns) {
        return new RowType(columns.stream().map(spec.input().getFields()::get).toList());
    }

    void tooLate(RowData row, long time, long watermark) {
        entries.accept(lateRow(row, time, watermark));
    }

    void rejectRow(RowData row, WeirException fault) {
        raiseUnlessSetAside(fault);
        LedgerEntry.LateRow described = lateRow(row, 0, 0);
        entries.accept(new LedgerEntry.RejectedRow(described.source(), "", described.json(), fault.getMessage()));
    }

    /** @param result begins with the group's key */
    void rejectResult(RowData result, long start, long end, WeirException fault) {
        String key = RowJson.render(keyType, result);
        String window = spec.shape().closesInTime() ? "window [" + wallTime(start) + ", " + wallTime(end) + ")" : "";
        String reason = fault.detail() == null ? fault.getMessage() : fault.getMessage() + " " + fault.detail();
        String group = spec.grouping().columns().isEmpty() ? "" : "group " + key;
        String place = String.join(window.isEmpty() || group.isEmpty() ? "" : " of ", group, window);
        if (!place.isEmpty()) {
            fault.withDetail((fault.detail() == null ? "" : fault.detail() + " ") + "It is in " + place + ".");
        }
        raiseUnlessSetAside(fault);
        entries.accept(new LedgerEntry.RejectedRow("", window, key, reason));
    }

    private void raiseUnlessSetAside(WeirException fault) {
        if (!spec.accounting().setsFaultsAside()) {
            throw fault;
        }
    }

    private LedgerEntry.LateRow lateRow(RowData row, long time, long watermark) {
        int trace = spec.accounting().traceColumn();
        if (trace != WindowSpec.NO_COLUMN && !row.isNullAt(trace)) {
            return RowTrace.toLateRow(row.getBinary(trace), time, watermark);
        }
        String json = RowJson.render(visibleType, visible.replaceRow(row));
        return new LedgerEntry.LateRow(RowTrace.NO_ORIGIN, "", time, watermark, json);
    }

    private static String wallTime(long millis) {
        return TimestampData.fromEpochMillis(millis).toString().replace('T', ' ');
    }
}
