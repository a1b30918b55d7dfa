package dev.weir.engine.operator.calc;

import dev.weir.engine.ledger.LedgerReporter;
import java.util.Objects;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Follows a stock operator in its thread, and lends the {@link GuardedCall}s in it what Flink gives no function: a way
 * to the ledger. Flink opens a chain from its end, so each call finds the tap that was opened last.
 */
public final class LedgerTap extends AbstractStreamOperator<RowData>
        implements OneInputStreamOperator<RowData, RowData>, LedgerReporter {
    private static final long serialVersionUID = 1L;
    private static final ThreadLocal<@Nullable LedgerTap> LATEST = new ThreadLocal<>();

    static LedgerTap latest() {
        return Objects.requireNonNull(LATEST.get(), "A guarded operator was not chained to its tap");
    }

    /** For a function that is being opened: the task that it runs in. */
    public static Environment task() {
        return latest().getContainingTask().getEnvironment();
    }

    @Override
    public void open() {
        LATEST.set(this);
    }

    Output<?> ledger() {
        return output;
    }

    @Override
    public void processElement(StreamRecord<RowData> element) {
        output.collect(element);
    }

    @Override
    public void close() throws Exception {
        LATEST.remove();
        super.close();
    }
}
