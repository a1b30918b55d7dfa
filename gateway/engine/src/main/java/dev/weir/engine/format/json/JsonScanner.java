package dev.weir.engine.format.json;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Bytes;
import dev.weir.engine.format.Limits;
import dev.weir.engine.format.SeenNames;
import dev.weir.engine.format.StorableText;
import dev.weir.engine.format.Utf8;
import dev.weir.engine.format.json.JsonCursor.Malformed;
import dev.weir.engine.format.text.RowScanner;
import dev.weir.engine.format.text.Rows;
import dev.weir.engine.format.value.Spellings;

/** Finds objects: one to a line, spread over several, or within arrays. After a broken one it goes on with the next. */
final class JsonScanner extends RowScanner {
    private static final int IN_ARRAY = 2;
    private static final int MAX_INDENT = 256;

    /** How much is quoted from a fault on. No token is longer, so a fault with this much after it is not due to a cut. */
    private static final int EXCERPT_BYTES = 16;

    private final JsonCursor cursor = new JsonCursor();
    private final JsonObjects objects;
    private final Spellings spellings;
    private int chunkStart;

    JsonScanner(JsonNames names, int[] slots, Spellings spellings) {
        this.objects = new JsonObjects(cursor, names, slots);
        this.spellings = spellings;
    }

    @Override
    protected SeenNames seenNames() {
        return objects.seen;
    }

    @Override
    protected int scanRows(int from, Rows rows) {
        cursor.bytes = bytes;
        chunkStart = from;
        int at = from;
        while (at < to && !rows.isFull()) {
            int next = bytes[at] == '{' ? object(at, rows) : other(at, rows);
            if (next == INCOMPLETE) {
                return at - indent(at);
            }
            at = next;
        }
        if (at == to && last && state == IN_ARRAY && !rows.isFull()) {
            rows.addUnreadable(to, to, lines, "The JSON array is never closed, so the input may have been cut off.");
            state = BETWEEN_ROWS;
        }
        return last && at == to ? at : at - indent(at);
    }

    private int object(int start, Rows rows) {
        int firstCell = rows.open();
        cursor.lines = 0;
        try {
            int end = objects.read(start, rows.cells, firstCell);
            int next = state == IN_ARRAY ? afterElement(end) : afterObject(end);
            if (next - start > Limits.ROW_BYTES) {
                return broken(start, Limits.ROW_TOO_LONG, rows);
            }
            if (next == to && !last && (!paused || state == IN_ARRAY)) {
                return INCOMPLETE;
            }
            rows.add(start, end, lines);
            lines += cursor.lines;
            if (bytes[next] == '\n') {
                lines++;
                return next + 1;
            }
            return bytes[next] == ',' ? next + 1 : next;
        } catch (Malformed e) {
            if (e.at - start > Limits.ROW_BYTES) {
                return broken(start, Limits.ROW_TOO_LONG, rows);
            }
            boolean maybeCut = !last && e.at + EXCERPT_BYTES > to && Bytes.lineEnd(bytes, e.at, to) >= to;
            return maybeCut ? INCOMPLETE : broken(start, problem(start, e), rows);
        }
    }

    private int afterObject(int end) {
        int at = Bytes.skipBlanks(bytes, end);
        if (!Bytes.isLineBreak(bytes[at]) && bytes[at] != '{' && at < to) {
            throw new Malformed("the line goes on after the object", at);
        }
        return at;
    }

    private int afterElement(int end) {
        int at = cursor.whitespace(end);
        if (bytes[at] != ',' && bytes[at] != ']' && at < to) {
            throw new Malformed("',' or ']' was expected", at);
        }
        return at;
    }

    private int other(int at, Rows rows) {
        byte first = bytes[at];
        if (Bytes.isLineBreak(first)) {
            return passLineEnd(at);
        }
        if (Bytes.isBlank(first)) {
            return Bytes.skipBlanks(bytes, at);
        }
        if (state == IN_ARRAY && first == ']') {
            state = BETWEEN_ROWS;
            return at + 1;
        }
        if (state != IN_ARRAY && first == '[') {
            int inside = Bytes.skipBlanks(bytes, at + 1);
            if (bytes[inside] == '{' || bytes[inside] == ']' || Bytes.isLineBreak(bytes[inside])) {
                state = IN_ARRAY;
                return at + 1;
            }
        }
        int afterMark = Utf8.skipByteOrderMark(bytes, at);
        return afterMark > at ? afterMark : broken(at, "The row is not a JSON object.", rows);
    }

    private int broken(int start, String problem, Rows rows) {
        boolean spread = bytes[start] == '{' && Bytes.isLineBreak(bytes[Bytes.skipBlanks(bytes, start + 1)]);
        if (state != IN_ARRAY && !spread) {
            return rejectThroughLine(start, start, problem, rows);
        }
        int end = endOfBroken(start);
        if (end - start > Limits.ROW_BYTES) {
            throw new WeirException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A JSON object is longer than the limit of " + (Limits.ROW_BYTES >> 20) + " MiB.");
        }
        if (end == to && !last) {
            return INCOMPLETE;
        }
        int textEnd = end;
        while (textEnd > start && (Bytes.isBlank(bytes[textEnd - 1]) || Bytes.isLineBreak(bytes[textEnd - 1]))) {
            textEnd--;
        }
        rows.addUnreadable(start, textEnd, lines, problem);
        lines += Bytes.countLineBreaks(bytes, start, end);
        return state == IN_ARRAY && bytes[end] == ',' ? end + 1 : end;
    }

    /** Follows the brackets as far as they go, but stops at a line that opens an object no further in than this one. */
    private int endOfBroken(int start) {
        int indent = indent(start);
        int depth = 0;
        boolean inString = false;
        for (int at = start; at < to; at++) {
            byte next = bytes[at];
            if (Bytes.isLineBreak(next)) {
                inString = false;
                int text = Bytes.skipBlanks(bytes, at + 1);
                if (bytes[text] == '{' && text - at - 1 <= indent) {
                    return text;
                }
            } else if (inString) {
                at += next == '\\' && !Bytes.isLineBreak(bytes[at + 1]) ? 1 : 0;
                inString = next != '"';
            } else if (next == '"') {
                inString = true;
            } else if (state == IN_ARRAY && depth <= 0 && (next == ',' || next == ']')) {
                return at;
            } else if (next == '{' || next == '[') {
                depth++;
            } else if (next == '}' || next == ']') {
                depth--;
            }
        }
        return to;
    }

    private String problem(int start, Malformed fault) {
        boolean atNextRow = state != IN_ARRAY && bytes[fault.at] == '{' && Bytes.isLineBreak(bytes[fault.at - 1]);
        if (fault.at >= to || atNextRow) {
            return "The JSON object is never closed.";
        }
        int end = Bytes.lineEnd(bytes, fault.at, Math.min(to, fault.at + EXCERPT_BYTES));
        String where = end == fault.at ? "the end of the line" : StorableText.quoted(bytes, fault.at, end);
        String advice = JsonCursor.NOT_UTF8.equals(fault.getMessage()) ? " " + spellings.encodingAdvice() : "";
        return "The JSON is malformed at byte " + (fault.at - start + 1) + " of the row, " + where + ": "
                + fault.getMessage() + "." + advice;
    }

    /** The blanks before an offset. They are left over with an unfinished row, so that the next scan sees them too. */
    private int indent(int at) {
        return at - Bytes.trimEnd(bytes, Math.max(chunkStart, at - MAX_INDENT), at);
    }
}
