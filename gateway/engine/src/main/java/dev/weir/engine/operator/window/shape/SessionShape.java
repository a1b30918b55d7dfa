package dev.weir.engine.operator.window.shape;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.time.Firing;
import org.apache.flink.table.data.RowData;

/**
 * Runs of a key's rows with no more than a gap between them.
 *
 * @param size the gap, which is also the length of a session of one row
 */
public record SessionShape(long size) implements WindowShape {
    public SessionShape {
        WindowLimits.requirePositive("SESSION", "gap", size);
    }

    @Override
    public long firstEnd(RowData row, long time) {
        return time + size;
    }

    @Override
    public long firstStart(RowData row, long firstEnd) {
        return firstEnd - size;
    }

    @Override
    public boolean merges() {
        return true;
    }

    @Override
    public void check(Firing firing) {
        if (firing.hasPanes()) {
            throw new WeirException(ErrorCode.INVALID_OPTION, "Sessions can't be kept as panes.")
                    .withDetail("A session's start can move, so its firings have no key in common.");
        }
    }
}
