package dev.weir.engine.operator.join;

import dev.weir.engine.operator.calc.GuardedExpressions;
import java.io.Serializable;
import java.time.ZoneId;
import org.apache.flink.table.runtime.operators.join.FlinkJoinType;
import org.apache.flink.table.runtime.util.TimeWindowUtil;
import org.jspecify.annotations.Nullable;

/**
 * What a window join does.
 *
 * @param condition what a pair must pass beyond having equal keys, over the left columns and then the right
 * @param zone that of the wall clock on which windows end
 */
public record WindowJoinSpec(
        FlinkJoinType type,
        JoinSide left,
        JoinSide right,
        @Nullable GuardedExpressions condition,
        ZoneId zone) implements Serializable {

    /** Flink's watermark that closes a window, as the gates before the join reckon it. */
    static long due(long windowEnd, ZoneId zone) {
        return TimeWindowUtil.toEpochMillsForTimer(windowEnd - 1, zone);
    }

    JoinSide side(boolean isLeft) {
        return isLeft ? left : right;
    }

    /** Whether results are rows of the left side, not pairs. */
    boolean onlyFilters() {
        return type == FlinkJoinType.SEMI || type == FlinkJoinType.ANTI;
    }
}
