package dev.weir.engine.format.text;

import dev.weir.engine.format.Bytes;
import dev.weir.engine.format.Cut;
import dev.weir.engine.format.Limits;
import dev.weir.engine.format.SeenNames;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a chunk, and the spans of their wanted fields. Each instance serves one thread. */
public abstract class RowScanner {
    /** The state at the start of the input. Others tell the next chunk's scan what it begins within. */
    protected static final int BETWEEN_ROWS = 0;

    /** The chunk ends before the row does. */
    protected static final int INCOMPLETE = -1;

    private static final int IN_OVERLONG_LINE = 1;

    /** After a last line that had no line end, and was taken as a row. Checkpoints hold these numbers. */
    static final int IN_COUNTED_LINE = 3;

    protected int state;

    /** The line breaks passed so far. */
    public int lines;

    protected byte[] bytes = {};
    protected int to;
    protected boolean last;

    /** The input ends with the chunk for now, but may go on. */
    protected boolean paused;

    /** Adds rows until the chunk ends or they are full, and gives the offset of the first byte that is left over. */
    public final int scan(Chunk chunk, Rows rows) {
        bytes = chunk.bytes();
        to = chunk.to();
        last = chunk.last();
        int at = chunk.from();
        if (state == IN_COUNTED_LINE && at < to) {
            state = BETWEEN_ROWS;
            int end = Bytes.isLineBreak(bytes[at]) ? at : rejectThroughLine(at, at, Cut.REST_OF_A_LINE, rows);
            int next = end == INCOMPLETE || end == to ? end : passLineEnd(end);
            if (end == INCOMPLETE) {
                state = IN_COUNTED_LINE;
                return at;
            }
            at = next == INCOMPLETE ? end : next;
        }
        if (state == IN_OVERLONG_LINE) {
            at = Bytes.lineEnd(bytes, at, to);
            state = at < to ? BETWEEN_ROWS : IN_OVERLONG_LINE;
        }
        return scanRows(at, rows);
    }

    protected abstract int scanRows(int from, Rows rows);

    /** The names that the rows so far have used, in a format whose rows name their fields. */
    @Nullable
    protected SeenNames seenNames() {
        return null;
    }

    /** Passes the line break, or the end of input, at {@code at}. */
    protected final int passLineEnd(int at) {
        if (at >= to) {
            return last ? to : INCOMPLETE;
        }
        if (bytes[at] == '\r' && at + 1 == to && !last) {
            return INCOMPLETE;
        }
        lines++;
        return bytes[at] == '\r' && bytes[at + 1] == '\n' ? at + 2 : at + 1;
    }

    /**
     * Sets aside a row from its start through the line that holds {@code fault}, and numbers it by that line.
     *
     * @return where that line ends, or {@link #INCOMPLETE}
     */
    protected final int rejectThroughLine(int start, int fault, String problem, Rows rows) {
        int end = Bytes.lineEnd(bytes, fault, to);
        boolean overlong = end - start > Limits.ROW_BYTES;
        if (end == to && !last) {
            if (!overlong) {
                return INCOMPLETE;
            }
            state = IN_OVERLONG_LINE;
        }
        lines += Bytes.countLineBreaks(bytes, start, fault);
        rows.addUnreadable(start, end, lines, overlong ? Limits.ROW_TOO_LONG : problem);
        return end;
    }
}
