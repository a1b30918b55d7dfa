package dev.weir.engine.operator.window;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.ledger.RowTrace;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.RowType;

/** Accounts for the rows and results that a window operator leaves out. */
final class WindowLedger {
    private final WindowSpec spec;
    private final Consumer<LedgerEntry> entries;
    private final boolean traced;
    private final RowType visibleType;
    private final RowType keyType;

    WindowLedger(WindowSpec spec, Consumer<LedgerEntry> entries) {
        this.spec = spec;
        this.entries = entries;
        List<RowType.RowField> fields = spec.input().getFields();
        traced = spec.accounting().traced();
        visibleType = new RowType(fields.subList(0, fields.size() - (traced ? 1 : 0)));
        keyType =
                new RowType(spec.grouping().columns().stream().map(fields::get).toList());
    }

    void tooLate(RowData row, long time, long watermark) {
        entries.accept(RowTrace.toLateRow(visibleType, traced, row, time, watermark));
    }

    void rejectRow(RowData row, WeirException fault) {
        raiseUnlessSetAside(fault);
        LedgerEntry.LateRow described = RowTrace.toLateRow(visibleType, traced, row, 0, 0);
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

    private static String wallTime(long millis) {
        return TimestampData.fromEpochMillis(millis).toString().replace('T', ' ');
    }
}
