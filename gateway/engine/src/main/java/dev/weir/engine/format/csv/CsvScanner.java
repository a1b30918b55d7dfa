package dev.weir.engine.format.csv;

import dev.weir.engine.format.Bytes;
import dev.weir.engine.format.Limits;
import dev.weir.engine.format.Utf8;
import dev.weir.engine.format.text.RowScanner;
import dev.weir.engine.format.text.Rows;
import dev.weir.engine.format.text.Span;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Splits RFC 4180 text. Like Flink's format it also takes a quote inside an unquoted field as text, and any of LF, CRLF
 * and CR as a line end. A quote that is not closed properly spoils the rows through its own line, and no more.
 */
final class CsvScanner extends RowScanner {
    /** Line breaks, and the zero that ends a chunk, are below this. */
    private static final long CONTROLS = Bytes.repeat('\r' + 1);

    private final int[] slots;
    private final byte[] separator;
    private final byte separatorStart;
    private final int quote;
    private final int escape;
    private final long separators;
    private final long quotes;
    private final long escapes;
    private final boolean comments;
    private final boolean padded;
    private final byte @Nullable [] nullLiteral;
    private final byte @Nullable [] repeatedHeader;

    /** The number of fields in the last row whose quotes were in order. */
    int fieldCount;

    private long kind;
    private boolean multiline;

    /** @param slots for each field that a row must have, its place among the cells, or -1 */
    CsvScanner(CsvDialect dialect, int[] slots, byte @Nullable [] repeatedHeader) {
        this.slots = slots;
        this.repeatedHeader = repeatedHeader;
        separator = dialect.separator().getBytes(StandardCharsets.UTF_8);
        separatorStart = separator[0];
        quote = dialect.quote();
        escape = dialect.escape();
        separators = Bytes.repeat(separatorStart);
        quotes = Bytes.repeat(quote);
        escapes = Bytes.repeat(escape);
        comments = dialect.comments();
        padded = dialect.padded();
        nullLiteral = dialect.nullBytes();
    }

    @Override
    protected int scanRows(int from, Rows rows) {
        int at = from;
        while (at < to && !rows.isFull()) {
            byte first = bytes[at];
            int next = (first <= '#' || first == separatorStart) && isIgnored(at) ? skipLine(at, rows) : row(at, rows);
            if (next == INCOMPLETE) {
                break;
            }
            at = next;
        }
        return at;
    }

    private int row(int start, Rows rows) {
        int firstCell = rows.open();
        long[] cells = rows.cells;
        byte[] text = bytes;
        int field = 0;
        int at = start;
        multiline = false;
        while (true) {
            if (padded) {
                at = skipBlanks(at);
            }
            int from = at;
            int end;
            kind = Span.TEXT;
            if (text[at] == quote) {
                end = closingQuote(++from, start);
                at = end < 0 ? end : skipBlanks(end + 1);
                if (at < 0 || !endsField(at)) {
                    return misquoted(start, from - 1, at, field, rows);
                }
            } else {
                at = unquotedEnd(at);
                end = padded ? Bytes.trimEnd(bytes, from, at) : at;
            }
            if (field < slots.length && slots[field] >= 0) {
                cells[firstCell + slots[field]] = isNull(from, end) ? Span.NULL : Span.of(kind, from, end);
            }
            field++;
            if (text[at] != separatorStart || at >= to) {
                return finishRow(start, at, field, rows);
            }
            at += separator.length;
        }
    }

    private int finishRow(int start, int end, int fields, Rows rows) {
        if (end - start > Limits.ROW_BYTES) {
            return rejectThroughLine(start, lineStart(start, start + Limits.ROW_BYTES), Limits.ROW_TOO_LONG, rows);
        }
        int line = lines;
        int next = passLineEnd(end);
        if (next == INCOMPLETE) {
            return next;
        }
        if (multiline) {
            lines += Bytes.countLineBreaks(bytes, start, end);
        }
        fieldCount = fields;
        if (fields != slots.length) {
            String found = fields == 1 ? "1 field" : fields + " fields";
            rows.addUnreadable(start, end, line, "The row has " + found + " instead of " + slots.length + ".");
        } else if (repeatedHeader == null
                || !Bytes.holds(bytes, Utf8.skipByteOrderMark(bytes, start), end, repeatedHeader)) {
            rows.add(start, end, line);
        }
        return next;
    }

    private int unquotedEnd(int from) {
        byte[] text = bytes;
        int at = from;
        while (true) {
            long word = Bytes.word(text, at);
            long stops = Bytes.findEqual(word, separators) | Bytes.findBelow(word, CONTROLS);
            if (escape != CsvDialect.NONE) {
                stops |= Bytes.findEqual(word, escapes);
            }
            if (stops == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Bytes.firstMatch(stops);
            if (endsField(at)) {
                return at;
            }
            at = text[at] == escape ? passEscape(at) : at + 1;
        }
    }

    /** Negative if there is none in the chunk, or within the longest row. */
    private int closingQuote(int from, int rowStart) {
        byte[] text = bytes;
        int limit = (int) Math.min(to, (long) rowStart + Limits.ROW_BYTES);
        int at = from;
        while (at < limit) {
            long word = Bytes.word(text, at);
            long stops = Bytes.findEqual(word, quotes) | Bytes.findBelow(word, CONTROLS);
            if (escape != CsvDialect.NONE) {
                stops |= Bytes.findEqual(word, escapes);
            }
            if (stops == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Bytes.firstMatch(stops);
            byte found = text[at];
            if (found == quote) {
                if (text[at + 1] != quote) {
                    return at < limit ? at : -1;
                }
                kind = Span.ESCAPED;
                at += 2;
            } else if (found == escape) {
                at = passEscape(at);
            } else {
                multiline |= Bytes.isLineBreak(found);
                at++;
            }
        }
        return -1;
    }

    private int passEscape(int at) {
        kind = Span.ESCAPED;
        multiline |= Bytes.isLineBreak(bytes[at + 1]);
        return Math.min(at + 2, to);
    }

    /** @param after what follows the closing quote, or negative if there is none */
    private int misquoted(int start, int opening, int after, int field, Rows rows) {
        boolean undecided = after < 0 ? to - start <= Limits.ROW_BYTES : after + separator.length > to;
        if (undecided && !last) {
            return INCOMPLETE;
        }
        String problem = after >= 0 && after < Bytes.lineEnd(bytes, opening, to)
                ? "Field " + (field + 1) + " goes on after its closing quote. A quote within quotes must be doubled."
                : "The quote that opens field " + (field + 1) + " is never closed.";
        return rejectThroughLine(start, opening, problem, rows);
    }

    private int lineStart(int rowStart, int within) {
        int at = within;
        while (at > rowStart && !Bytes.isLineBreak(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private boolean endsField(int at) {
        return isSeparator(at) || Bytes.isLineBreak(bytes[at]) || at >= to;
    }

    private boolean isSeparator(int at) {
        return bytes[at] == separatorStart
                && (separator.length == 1 || Bytes.holds(bytes, at, at + separator.length, separator));
    }

    private boolean isNull(int from, int end) {
        return nullLiteral != null && Bytes.holds(bytes, from, end, nullLiteral);
    }

    private int skipBlanks(int from) {
        int at = from;
        while (Bytes.isBlank(bytes[at]) && bytes[at] != separatorStart) {
            at++;
        }
        return at;
    }

    /** A comment, or an empty row, which a spreadsheet saves as separators alone. */
    private boolean isIgnored(int start) {
        int at = skipBlanks(start);
        if (comments && bytes[at] == '#') {
            return true;
        }
        while (at < to && isSeparator(at)) {
            at = skipBlanks(at + separator.length);
        }
        return at >= to || Bytes.isLineBreak(bytes[at]);
    }

    private int skipLine(int start, Rows rows) {
        int end = Bytes.lineEnd(bytes, start, to);
        return end - start > Limits.ROW_BYTES
                ? rejectThroughLine(start, start, Limits.ROW_TOO_LONG, rows)
                : passLineEnd(end);
    }
}
