package dev.weir.engine.aggregate;

import java.io.Serializable;
import java.util.List;
import org.apache.flink.table.runtime.generated.GeneratedAggsHandleFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** One aggregate of a query, as the planner hands it to the workers. */
public sealed interface AggregateSpec extends Serializable {
    int NO_FILTER = -1;

    /** The result column, for messages. */
    String name();

    /** The boolean input column that a row must pass, or {@link #NO_FILTER}. */
    int filter();

    LogicalType resultType();

    enum Function {
        COUNT,
        SUM,
        /** A sum that is 0, not NULL, over no values. */
        SUM0,
        AVG,
        MIN,
        MAX,
        FIRST_VALUE,
        LAST_VALUE,
        VAR_POP,
        VAR_SAMP,
        STDDEV_POP,
        STDDEV_SAMP;

        public boolean isSpread() {
            return this == VAR_POP || this == VAR_SAMP || this == STDDEV_POP || this == STDDEV_SAMP;
        }
    }

    /** An aggregate that Weir computes itself. */
    record Builtin(
            String name,
            int filter,
            LogicalType resultType,
            Function function,
            List<Integer> arguments,
            boolean distinct)
            implements AggregateSpec {}

    /**
     * Any other, computed by code that Flink generates.
     *
     * @param merges whether partial results can be merged in any order; if not, the rows are kept
     */
    record Generated(
            String name,
            int filter,
            LogicalType resultType,
            GeneratedAggsHandleFunction code,
            RowType accumulatorType,
            boolean merges)
            implements AggregateSpec {}
}
