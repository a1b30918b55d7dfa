package dev.weir.engine.format.raw;

import dev.weir.engine.format.Bytes;
import dev.weir.engine.format.Limits;
import dev.weir.engine.format.text.Chunk;
import dev.weir.engine.format.text.Preamble;
import dev.weir.engine.format.text.RowScanner;
import dev.weir.engine.format.text.Rows;
import dev.weir.engine.format.text.Span;
import dev.weir.engine.format.text.Syntax;
import dev.weir.engine.format.text.TextLayout;
import dev.weir.engine.format.value.BadValue;
import dev.weir.engine.format.value.Spellings;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.table.types.logical.LogicalType;

/** A message is one value, and so is each line of a file. */
record RawLayout(Spellings spellings, ByteOrder order, boolean byLine, boolean isText) implements TextLayout {
    @Override
    public Preamble readPreamble(String file, Chunk head) {
        return new Preamble(new RawLayout(spellings, order, true, isText), head.from(), 0, List.of(), null);
    }

    @Override
    public RowScanner newScanner(int[] slots) {
        return new Scanner(slots[0] >= 0);
    }

    @Override
    public Syntax newSyntax() {
        return new Binary();
    }

    private final class Scanner extends RowScanner {
        private final boolean wanted;

        Scanner(boolean wanted) {
            this.wanted = wanted;
        }

        @Override
        protected int scanRows(int from, Rows rows) {
            if (!byLine) {
                add(from, to, 0, rows);
                return to;
            }
            int at = from;
            while (at < to && !rows.isFull()) {
                int next = line(at, rows);
                if (next == INCOMPLETE) {
                    break;
                }
                at = next;
            }
            return at;
        }

        /** As in Flink, a CR by itself is part of its line. */
        private int line(int start, Rows rows) {
            int end = Bytes.indexOfEither(bytes, start, to, '\n', '\n');
            if (end - start > Limits.ROW_BYTES) {
                int skipped = rejectThroughLine(start, start, Limits.ROW_TOO_LONG, rows);
                return skipped == INCOMPLETE || skipped == to ? skipped : passLineEnd(skipped);
            }
            int line = lines;
            int next = passLineEnd(end);
            if (next != INCOMPLETE) {
                add(start, end > start && bytes[end - 1] == '\r' ? end - 1 : end, line, rows);
            }
            return next;
        }

        private void add(int start, int end, int line, Rows rows) {
            int cell = rows.open();
            if (wanted) {
                rows.cells[cell] = Span.of(Span.TEXT, start, end);
            }
            rows.add(start, end, line);
        }
    }

    private final class Binary extends Syntax {
        Binary() {
            super(spellings(), false);
        }

        @Override
        protected boolean spellsValues() {
            return false;
        }

        @Override
        protected Chunk unescape(byte[] bytes, long span) {
            throw new IllegalStateException("raw values have no escapes");
        }

        @Override
        protected NestedReader nested(String name, LogicalType type) {
            return switch (type.getTypeRoot()) {
                case BINARY, VARBINARY -> (bytes, span) -> Arrays.copyOfRange(bytes, Span.from(span), Span.to(span));
                case BOOLEAN -> fixed(1, buffer -> buffer.get() != 0);
                case TINYINT -> fixed(Byte.BYTES, ByteBuffer::get);
                case SMALLINT -> fixed(Short.BYTES, ByteBuffer::getShort);
                case INTEGER -> fixed(Integer.BYTES, ByteBuffer::getInt);
                case BIGINT -> fixed(Long.BYTES, ByteBuffer::getLong);
                case FLOAT -> fixed(Float.BYTES, ByteBuffer::getFloat);
                case DOUBLE -> fixed(Double.BYTES, ByteBuffer::getDouble);
                default -> throw unsupported("raw", name, type);
            };
        }

        private NestedReader fixed(int size, Function<ByteBuffer, Object> reader) {
            return (bytes, span) -> {
                if (Span.length(span) != size) {
                    throw new BadValue("is not a binary value of " + size + (size == 1 ? " byte." : " bytes."));
                }
                return reader.apply(
                        ByteBuffer.wrap(bytes, Span.from(span), size).order(order));
            };
        }
    }
}
