package dev.weir.engine.operator.join;

import dev.weir.engine.ledger.LedgerReporter;
import dev.weir.engine.operator.calc.ExpressionOperator;
import dev.weir.engine.operator.calc.GuardedExpressions;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** A join in event time, with timers of a key {@code K} and a namespace {@code N}. */
abstract class JoinOperator<K, N> extends ExpressionOperator implements Triggerable<K, N>, LedgerReporter {
    private static final long serialVersionUID = 1L;

    private final @Nullable GuardedExpressions condition;

    /** @param condition what a pair must pass beyond keys and times, over the left columns and then the right */
    JoinOperator(@Nullable GuardedExpressions condition) {
        super(condition == null ? null : condition.expressions());
        this.condition = condition;
    }

    final boolean passes(RowData pair) {
        return condition == null || condition.apply(pair, output) != null;
    }

    @Override
    public void onProcessingTime(InternalTimer<K, N> timer) {
        throw new IllegalStateException("This join sets no timers by the clock.");
    }
}
