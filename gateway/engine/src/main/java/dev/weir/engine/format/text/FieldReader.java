package dev.weir.engine.format.text;

import dev.weir.engine.format.BadRow;
import dev.weir.engine.format.Bytes;
import dev.weir.engine.format.StorableText;
import dev.weir.engine.format.Utf8;
import dev.weir.engine.format.value.BadValue;
import dev.weir.engine.format.value.PackingParser;
import dev.weir.engine.format.value.ValueParser;
import java.util.Objects;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** Turns the spans of one column, or of one part of a nested column, into values. */
public final class FieldReader {
    private final String name;
    private final LogicalType type;
    private final Syntax syntax;
    private final boolean isString;
    private final @Nullable ValueParser parser;
    private final Syntax.@Nullable NestedReader nested;

    /** Shared by the strings that lie in the same bytes. */
    private MemorySegment[] segment = {};

    public FieldReader(String name, LogicalType type, Syntax syntax) {
        this.name = name;
        this.type = type;
        this.syntax = syntax;
        isString = type.is(LogicalTypeFamily.CHARACTER_STRING);
        parser = syntax.spellsValues() ? ValueParser.of(type, syntax.spellings).orElse(null) : null;
        nested = isString || parser != null ? null : syntax.nested(name, type);
    }

    /** Replaces the spans in one slot of every row by their values, rejecting the rows where that fails. */
    void readAll(Rows rows, int slot) {
        if (isString) {
            readStrings(rows, slot);
        } else if (parser instanceof PackingParser packing && packing.packs()) {
            readPacked(rows, slot, packing);
        } else {
            for (int row = 0; row < rows.size(); row++) {
                readObject(rows, row, row * rows.width + slot);
            }
        }
    }

    @Nullable
    public Object read(byte[] bytes, long span) {
        long kind = Span.kind(span);
        if (kind == Span.ABSENT && syntax.requiresFields) {
            throw new BadRow("The row has no field \"" + name + "\".");
        }
        Object value;
        try {
            value = kind <= Span.NULL ? null : nested != null ? nested.read(bytes, span) : scalar(bytes, span);
        } catch (BadValue e) {
            throw new BadRow(problem(bytes, span, e));
        }
        if (value == null && !type.isNullable()) {
            throw new BadRow("Column \"" + name + "\" has no value, but is declared NOT NULL.");
        }
        return value;
    }

    /** Most strings stay where they are, as their span. */
    private void readStrings(Rows rows, int slot) {
        byte[] bytes = rows.bytes;
        long[] cells = rows.cells;
        for (int row = 0, cell = slot, size = rows.size(); row < size; row++, cell += rows.width) {
            long span = cells[cell];
            int from = Span.from(span);
            int to = Span.to(span);
            if (!Span.isVerbatim(span) || Utf8.firstUnstorable(bytes, from, to) < to) {
                readObject(rows, row, cell);
            }
        }
    }

    private void readPacked(Rows rows, int slot, PackingParser packing) {
        byte[] bytes = rows.bytes;
        long[] cells = rows.cells;
        for (int row = 0, cell = slot, size = rows.size(); row < size; row++, cell += rows.width) {
            long span = cells[cell];
            int from = Span.from(span);
            int to = Span.to(span);
            try {
                if (Span.isVerbatim(span) && from < to && bytes[from] > ' ' && bytes[to - 1] > ' ') {
                    cells[cell] = packing.pack(bytes, from, to, Span.kind(span) == Span.LITERAL);
                } else {
                    packUntidy(rows, row, cell, packing);
                }
            } catch (BadValue e) {
                rows.reject(row, problem(bytes, span, e));
            }
        }
    }

    private void packUntidy(Rows rows, int row, int cell, PackingParser packing) {
        long span = rows.cells[cell];
        Chunk text = Span.kind(span) <= Span.NULL ? null : trimmed(rows.bytes, span);
        if (text == null) {
            readObject(rows, row, cell);
        } else {
            rows.cells[cell] = packing.pack(text.bytes(), text.from(), text.to(), false);
        }
    }

    private void readObject(Rows rows, int row, int cell) {
        long span = rows.cells[cell];
        rows.cells[cell] = Span.ABSENT;
        if (rows.problem(row) != null) {
            return;
        }
        try {
            syntax.parts = rows.parts(row);
            Object value = read(rows.bytes, span);
            if (value == null) {
                rows.nulls[cell] = true;
            } else if (value instanceof Number || value instanceof Boolean) {
                rows.cells[cell] = packed(value);
            } else {
                rows.setObject(row, cell, value, syntax.parts);
            }
        } catch (BadRow e) {
            rows.reject(row, e.getMessage());
        }
    }

    /** As a {@link PackingParser} would give it, for a format that does not spell its values. */
    private static long packed(Object value) {
        if (value instanceof Number number) {
            return value instanceof Float || value instanceof Double
                    ? Double.doubleToRawLongBits(number.doubleValue())
                    : number.longValue();
        }
        return value.equals(true) ? 1 : 0;
    }

    private @Nullable Object scalar(byte[] bytes, long span) {
        if (isString) {
            Chunk text = syntax.text(bytes, span);
            int unstorable = Utf8.firstUnstorable(text.bytes(), text.from(), text.to());
            if (unstorable < text.to()) {
                throw new BadValue(
                        text.bytes()[unstorable] == 0
                                ? "has a NUL character, and PostgreSQL cannot store that."
                                : "is not UTF-8. " + syntax.spellings.encodingAdvice());
            }
            if (segment.length == 0 || segment[0].getHeapMemory() != text.bytes()) {
                segment = new MemorySegment[] {MemorySegmentFactory.wrap(text.bytes())};
            }
            return new BinaryStringData(segment, text.from(), text.length());
        }
        Chunk text = trimmed(bytes, span);
        return text == null
                ? null
                : Objects.requireNonNull(parser)
                        .parse(text.bytes(), text.from(), text.to(), Span.kind(span) == Span.LITERAL);
    }

    /** Null if nothing but blanks is there. */
    private @Nullable Chunk trimmed(byte[] bytes, long span) {
        Chunk text = syntax.text(bytes, span);
        int to = Bytes.trimEnd(text.bytes(), text.from(), text.to());
        return to == text.from()
                ? null
                : new Chunk(text.bytes(), Bytes.skipBlanks(text.bytes(), text.from()), to, true);
    }

    private String problem(byte[] bytes, long span, BadValue cause) {
        String value = StorableText.quoted(bytes, Span.from(span), Span.to(span));
        return "Column \"" + name + "\" holds " + value + ", which " + cause.getMessage()
                + syntax.advice(value.substring(1, value.length() - 1));
    }
}
