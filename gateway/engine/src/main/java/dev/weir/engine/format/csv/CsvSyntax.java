package dev.weir.engine.format.csv;

import dev.weir.engine.format.Bytes;
import dev.weir.engine.format.text.Chunk;
import dev.weir.engine.format.text.FieldReader;
import dev.weir.engine.format.text.Span;
import dev.weir.engine.format.text.Syntax;
import dev.weir.engine.format.value.BadValue;
import dev.weir.engine.format.value.Spellings;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;
import org.jspecify.annotations.Nullable;

/** CSV's escapes, and the arrays and rows of scalars that Flink's format keeps within one field. */
final class CsvSyntax extends Syntax {
    private static final Set<String> USUAL_NULLS =
            Set.of("null", "\\n", "na", "n/a", "#n/a", "none", "nil", "nan", "-", "--", "?");

    private final CsvDialect dialect;
    private final byte[] elementSeparator;
    private final byte @Nullable [] nullLiteral;

    CsvSyntax(CsvDialect dialect, Spellings spellings) {
        super(spellings, false);
        this.dialect = dialect;
        elementSeparator = dialect.elementSeparator().getBytes(StandardCharsets.UTF_8);
        nullLiteral = dialect.nullBytes();
    }

    @Override
    protected Chunk unescape(byte[] bytes, long span) {
        int from = Span.from(span);
        int to = Span.to(span);
        boolean quoted = from > 0 && bytes[from - 1] == dialect.quote();
        byte[] text = new byte[to - from + Chunk.PADDING];
        int length = 0;
        for (int at = from; at < to; at++) {
            int mark = Bytes.indexOfEither(bytes, at, to, dialect.quote(), dialect.escape());
            System.arraycopy(bytes, at, text, length, mark - at);
            length += mark - at;
            at = mark;
            if (at == to) {
                break;
            }
            byte next = bytes[at];
            if (quoted && next == dialect.quote()) {
                at++;
            } else if (next == dialect.escape() && at + 1 < to) {
                next = switch (bytes[++at]) {
                    case '0' -> 0;
                    case 'n' -> '\n';
                    case 'r' -> '\r';
                    case 't' -> '\t';
                    default -> bytes[at];
                };
            }
            text[length++] = next;
        }
        return new Chunk(text, 0, length, true);
    }

    @Override
    protected String advice(String value) {
        return USUAL_NULLS.contains(value.strip().toLowerCase(Locale.ROOT))
                ? " If it stands for NULL, set " + spellings.option("null-literal") + " to '" + value + "'."
                : "";
    }

    @Override
    protected NestedReader nested(String name, LogicalType type) {
        if (type.getChildren().stream().anyMatch(child -> !child.is(LogicalTypeFamily.PREDEFINED))) {
            throw unsupported("CSV", name, type);
        }
        if (type instanceof ArrayType array) {
            return arrayReader(name, array.getElementType());
        }
        if (type instanceof RowType row) {
            return rowReader(row.getFields().stream()
                    .map(field -> new FieldReader(name + "." + field.getName(), field.getType(), this))
                    .toList());
        }
        throw unsupported("CSV", name, type);
    }

    private NestedReader arrayReader(String name, LogicalType elementType) {
        FieldReader element = new FieldReader(name + "[]", elementType, this);
        Class<?> elementClass = LogicalTypeUtils.toInternalConversionClass(elementType);
        return (bytes, span) -> {
            Chunk text = text(bytes, span);
            LongArrayList spans = split(text);
            @Nullable Object[] values = (Object[]) Array.newInstance(elementClass, spans.size());
            for (int i = 0; i < values.length; i++) {
                values[i] = element.read(text.bytes(), spans.getLong(i));
            }
            return new GenericArrayData(values);
        };
    }

    private NestedReader rowReader(List<FieldReader> fields) {
        return (bytes, span) -> {
            Chunk text = text(bytes, span);
            LongArrayList spans = split(text);
            if (spans.isEmpty()) {
                return null;
            }
            if (spans.size() != fields.size()) {
                throw new BadValue("has " + spans.size() + " parts instead of " + fields.size() + ".");
            }
            GenericRowData row = new GenericRowData(fields.size());
            for (int i = 0; i < fields.size(); i++) {
                row.setField(i, fields.get(i).read(text.bytes(), spans.getLong(i)));
            }
            return row;
        };
    }

    private LongArrayList split(Chunk text) {
        LongArrayList spans = new LongArrayList();
        int start = text.from();
        for (int at = start; text.length() > 0 && at <= text.to(); ) {
            int after = at + elementSeparator.length;
            if (at == text.to() || (after <= text.to() && Bytes.holds(text.bytes(), at, after, elementSeparator))) {
                countParts(1);
                boolean isNull = nullLiteral != null && Bytes.holds(text.bytes(), start, at, nullLiteral);
                spans.add(isNull ? Span.NULL : Span.of(Span.TEXT, start, at));
                start = after;
                at = after;
            } else {
                at++;
            }
        }
        return spans;
    }
}
