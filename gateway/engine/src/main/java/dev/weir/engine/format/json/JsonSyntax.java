package dev.weir.engine.format.json;

import dev.weir.engine.format.Bytes;
import dev.weir.engine.format.Utf8;
import dev.weir.engine.format.text.Chunk;
import dev.weir.engine.format.text.FieldReader;
import dev.weir.engine.format.text.Span;
import dev.weir.engine.format.text.Syntax;
import dev.weir.engine.format.value.BadValue;
import dev.weir.engine.format.value.Spellings;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.MultisetType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;
import org.jspecify.annotations.Nullable;

/** JSON's escapes, arrays and objects, in text that the scanner has already found well-formed. */
final class JsonSyntax extends Syntax {
    private final JsonCursor cursor = new JsonCursor();

    JsonSyntax(Spellings spellings, boolean requiresFields) {
        super(spellings, requiresFields);
    }

    @Override
    protected Chunk unescape(byte[] bytes, long span) {
        return Span.kind(span) == Span.NESTED ? compact(bytes, span) : unescapeString(bytes, span);
    }

    static Chunk unescapeString(byte[] bytes, long span) {
        byte[] text = new byte[Span.length(span) + Chunk.PADDING];
        int length = 0;
        for (int at = Span.from(span), to = Span.to(span); at < to; ) {
            int escape = Bytes.indexOfEither(bytes, at, to, '\\', '\\');
            System.arraycopy(bytes, at, text, length, escape - at);
            length += escape - at;
            at = escape + 1;
            if (escape == to) {
                break;
            }
            if (bytes[at] != 'u') {
                text[length++] = switch (bytes[at++]) {
                    case 'b' -> '\b';
                    case 'f' -> '\f';
                    case 'n' -> '\n';
                    case 'r' -> '\r';
                    case 't' -> '\t';
                    default -> bytes[at - 1];
                };
            } else {
                int character = codeUnit(bytes, at + 1);
                at += 5;
                if (Character.isSurrogate((char) character)) {
                    char low = bytes[at] == '\\' && bytes[at + 1] == 'u' ? codeUnit(bytes, at + 2) : 0;
                    if (!Character.isSurrogatePair((char) character, low)) {
                        throw new BadValue("has half of a surrogate pair, and that is no character.");
                    }
                    character = Character.toCodePoint((char) character, low);
                    at += 6;
                }
                length = Utf8.encode(character, text, length);
            }
        }
        return new Chunk(text, 0, length, true);
    }

    private static char codeUnit(byte[] bytes, int from) {
        int unit = 0;
        for (int at = from; at < from + 4; at++) {
            unit = unit << 4 | Character.digit(bytes[at], 16);
        }
        return (char) unit;
    }

    /** An object or array read as a STRING is its text, the same however it was indented. */
    private static Chunk compact(byte[] bytes, long span) {
        byte[] text = new byte[Span.length(span) + Chunk.PADDING];
        int length = 0;
        boolean inString = false;
        for (int at = Span.from(span), to = Span.to(span); at < to; at++) {
            byte next = bytes[at];
            if (inString || next > ' ') {
                text[length++] = next;
            }
            if (next == '\\') {
                text[length++] = bytes[++at];
            }
            inString ^= next == '"';
        }
        return new Chunk(text, 0, length, true);
    }

    @Override
    protected NestedReader nested(String name, LogicalType type) {
        if (type instanceof RowType row) {
            return rowReader(name, row);
        }
        if (type instanceof ArrayType array) {
            return arrayReader(name, array.getElementType());
        }
        if (type instanceof MapType map && map.getKeyType().is(LogicalTypeFamily.CHARACTER_STRING)) {
            return mapReader(name, map.getKeyType(), map.getValueType());
        }
        if (type instanceof MultisetType set && set.getElementType().is(LogicalTypeFamily.CHARACTER_STRING)) {
            return mapReader(name, set.getElementType(), new IntType(false));
        }
        throw unsupported("JSON", name, type);
    }

    private NestedReader rowReader(String name, RowType type) {
        FieldReader[] fields = type.getFields().stream()
                .map(field -> new FieldReader(name + "." + field.getName(), field.getType(), this))
                .toArray(FieldReader[]::new);
        JsonObjects objects = new JsonObjects(
                cursor,
                new JsonNames(type.getFieldNames()),
                IntStream.range(0, fields.length).toArray());
        long[] spans = new long[fields.length];
        return (bytes, span) -> {
            Arrays.fill(spans, Span.ABSENT);
            objects.read(enter(bytes, span, '{'), spans, 0);
            countParts(fields.length);
            GenericRowData row = new GenericRowData(fields.length);
            for (int i = 0; i < fields.length; i++) {
                row.setField(i, fields[i].read(bytes, spans[i]));
            }
            return row;
        };
    }

    private NestedReader arrayReader(String name, LogicalType elementType) {
        FieldReader element = new FieldReader(name + "[]", elementType, this);
        Object[] none = (Object[]) Array.newInstance(LogicalTypeUtils.toInternalConversionClass(elementType), 0);
        return (bytes, span) -> {
            List<@Nullable Object> values = new ArrayList<>();
            for (int at = nextPart(enter(bytes, span, '[')); at < Span.to(span) - 1; at = nextPart(at)) {
                countParts(1);
                at = cursor.value(at, 1);
                values.add(element.read(bytes, cursor.span));
            }
            return new GenericArrayData(values.toArray(none));
        };
    }

    private NestedReader mapReader(String name, LogicalType keyType, LogicalType valueType) {
        FieldReader keys = new FieldReader(name, keyType, this);
        FieldReader values = new FieldReader(name + "[]", valueType, this);
        return (bytes, span) -> {
            Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
            for (int at = nextPart(enter(bytes, span, '{')); at < Span.to(span) - 1; at = nextPart(at)) {
                countParts(2);
                at = cursor.key(at);
                Object key = keys.read(bytes, cursor.span);
                at = cursor.value(at, 1);
                entries.put(key, values.read(bytes, cursor.span));
            }
            return new GenericMapData(entries);
        };
    }

    private int enter(byte[] bytes, long span, char opening) {
        if (Span.kind(span) != Span.NESTED || bytes[Span.from(span)] != opening) {
            throw new BadValue(opening == '{' ? "is not a JSON object." : "is not a JSON array.");
        }
        cursor.bytes = bytes;
        return Span.from(span);
    }

    /** From an opening bracket or the end of a value, to the next part or the closing bracket. */
    private int nextPart(int from) {
        int at = cursor.whitespace(from);
        return cursor.bytes[at] == ']' || cursor.bytes[at] == '}' ? at : cursor.whitespace(at + 1);
    }
}
