package dev.weir.engine.operator.window;

import java.io.Serializable;

/** Which windows a row belongs to. Lengths are in milliseconds. */
public sealed interface WindowShape extends Serializable {
    record Tumble(long size, long offset) implements WindowShape {}

    record Hop(long size, long slide, long offset) implements WindowShape {}

    record Cumulate(long size, long step, long offset) implements WindowShape {}

    record Session(long gap) implements WindowShape {}

    /** The input rows name their own window, as wall-clock times in these columns. */
    record Attached(int startColumn, int endColumn) implements WindowShape {}

    /** One window that the end of input closes: a plain {@code GROUP BY} over read-once input. */
    record Global() implements WindowShape {}
}
