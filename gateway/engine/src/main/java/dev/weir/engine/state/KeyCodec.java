package dev.weir.engine.state;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.binary.BinarySegmentUtils;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.runtime.typeutils.InternalSerializers;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Packs some columns of a row into a {@link Key}, so that equal values give equal bytes. Each field is a header, 0 for
 * NULL and otherwise one more than its length, and then its bytes. Not thread-safe.
 */
public final class KeyCodec {
    private static final int LONG_HEADER = 0xFF;

    private final int[] columns;
    private final Field[] fields;

    public KeyCodec(RowType input, List<Integer> columns) {
        this.columns = columns.stream().mapToInt(Integer::intValue).toArray();
        this.fields = columns.stream()
                .map(column -> field(input.getTypeAt(column), column))
                .toArray(Field[]::new);
    }

    private static Field field(LogicalType type, int column) {
        LongForm form = LongForm.of(type);
        if (form != null) {
            return new NumberField(form, column);
        }
        return type.is(LogicalTypeFamily.CHARACTER_STRING) ? new TextField(column) : new SerializedField(type, column);
    }

    public void encode(RowData row, Key key) {
        key.length = 0;
        for (int i = 0; i < fields.length; i++) {
            if (row.isNullAt(columns[i])) {
                key.reserve(1);
                key.bytes[key.length++] = 0;
            } else {
                fields[i].append(row, key);
            }
        }
        key.seal();
    }

    /** Sets the first fields of {@code row} to the key's values. */
    public void decode(Key key, GenericRowData row) {
        int at = 0;
        for (int i = 0; i < fields.length; i++) {
            int header = Byte.toUnsignedInt(key.bytes[at++]);
            if (header == LONG_HEADER) {
                header = (int) key.word(at, Integer.BYTES);
                at += Integer.BYTES;
            }
            if (header == 0) {
                row.setField(i, null);
            } else {
                row.setField(i, fields[i].value(key, at, header - 1));
                at += header - 1;
            }
        }
    }

    /** Appends a field's header, and gives the place for its bytes. */
    private static int open(Key key, int length) {
        key.reserve(1 + Integer.BYTES + length);
        int at = key.length;
        if (length + 1 < LONG_HEADER) {
            key.bytes[at++] = (byte) (length + 1);
        } else {
            key.bytes[at++] = (byte) LONG_HEADER;
            key.putWord(at, length + 1L);
            at += Integer.BYTES;
        }
        key.length = at + length;
        return at;
    }

    private interface Field {
        void append(RowData row, Key key);

        @Nullable
        Object value(Key key, int at, int length);
    }

    private record NumberField(LongForm form, int column) implements Field {
        @Override
        public void append(RowData row, Key key) {
            long value = form.read(row, column);
            long zigzag = (value << 1) ^ (value >> 63);
            int length = Long.BYTES - Long.numberOfLeadingZeros(zigzag) / Byte.SIZE;
            key.putWord(open(key, length), zigzag);
        }

        @Override
        public Object value(Key key, int at, int length) {
            long zigzag = key.word(at, length);
            return form.toValue((zigzag >>> 1) ^ -(zigzag & 1));
        }
    }

    private record TextField(int column) implements Field {
        @Override
        public void append(RowData row, Key key) {
            BinaryStringData text = (BinaryStringData) row.getString(column);
            int length = text.getSizeInBytes();
            int at = open(key, length);
            BinarySegmentUtils.copyToBytes(text.getSegments(), text.getOffset(), key.bytes, at, length);
        }

        @Override
        public Object value(Key key, int at, int length) {
            return StringData.fromBytes(Arrays.copyOfRange(key.bytes, at, at + length));
        }
    }

    private static final class SerializedField implements Field {
        private final RowData.FieldGetter getter;
        private final TypeSerializer<Object> serializer;
        private final DataOutputSerializer buffer = new DataOutputSerializer(64);

        SerializedField(LogicalType type, int column) {
            getter = RowData.createFieldGetter(type, column);
            serializer = InternalSerializers.create(type);
        }

        @Override
        public void append(RowData row, Key key) {
            buffer.clear();
            try {
                serializer.serialize(getter.getFieldOrNull(row), buffer);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            int at = open(key, buffer.length());
            System.arraycopy(buffer.getSharedBuffer(), 0, key.bytes, at, buffer.length());
        }

        @Override
        public @Nullable Object value(Key key, int at, int length) {
            try {
                return serializer.deserialize(new DataInputDeserializer(key.bytes, at, length));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
