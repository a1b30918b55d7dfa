package dev.weir.engine.format.text;

import dev.weir.engine.format.value.TimestampParser;
import java.util.Objects;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RawValueData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.types.RowKind;
import org.apache.flink.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/** A movable view of one of the {@link Rows}. As with Flink's own rows, callers pass the declared precisions. */
final class PackedRow implements RowData {
    private final long[] cells;
    private final boolean[] nulls;
    private final @Nullable Object @Nullable [] objects;
    private final MemorySegment[] text;
    private final int width;
    private int first;
    private RowKind kind = RowKind.INSERT;

    PackedRow(Rows rows) {
        cells = rows.cells;
        nulls = rows.nulls;
        objects = rows.objects;
        width = rows.width;
        text = new MemorySegment[] {MemorySegmentFactory.wrap(rows.bytes)};
    }

    PackedRow moveTo(int row) {
        first = row * width;
        return this;
    }

    @Override
    public int getArity() {
        return width;
    }

    @Override
    public RowKind getRowKind() {
        return kind;
    }

    @Override
    public void setRowKind(RowKind newKind) {
        kind = newKind;
    }

    @Override
    public boolean isNullAt(int pos) {
        return nulls[first + pos];
    }

    @Override
    public boolean getBoolean(int pos) {
        return getLong(pos) != 0;
    }

    @Override
    public byte getByte(int pos) {
        return (byte) getLong(pos);
    }

    @Override
    public short getShort(int pos) {
        return (short) getLong(pos);
    }

    @Override
    public int getInt(int pos) {
        return (int) getLong(pos);
    }

    @Override
    public long getLong(int pos) {
        return cells[first + pos];
    }

    @Override
    public float getFloat(int pos) {
        return (float) getDouble(pos);
    }

    @Override
    public double getDouble(int pos) {
        return Double.longBitsToDouble(getLong(pos));
    }

    @Override
    public StringData getString(int pos) {
        long span = getLong(pos);
        return span == Span.ABSENT
                ? (StringData) object(pos)
                : new BinaryStringData(text, Span.from(span), Span.length(span));
    }

    @Override
    public DecimalData getDecimal(int pos, int precision, int scale) {
        return DecimalData.isCompact(precision)
                ? DecimalData.fromUnscaledLong(getLong(pos), precision, scale)
                : (DecimalData) object(pos);
    }

    @Override
    public TimestampData getTimestamp(int pos, int precision) {
        return precision <= 6 ? TimestampParser.unpack(getLong(pos), precision) : (TimestampData) object(pos);
    }

    @Override
    public byte[] getBinary(int pos) {
        return (byte[]) object(pos);
    }

    @Override
    public ArrayData getArray(int pos) {
        return (ArrayData) object(pos);
    }

    @Override
    public MapData getMap(int pos) {
        return (MapData) object(pos);
    }

    @Override
    public RowData getRow(int pos, int numFields) {
        return (RowData) object(pos);
    }

    @Override
    public <T> RawValueData<T> getRawValue(int pos) {
        throw new UnsupportedOperationException("no format reads RAW");
    }

    @Override
    public Variant getVariant(int pos) {
        throw new UnsupportedOperationException("no format reads VARIANT");
    }

    private Object object(int pos) {
        return Objects.requireNonNull(Objects.requireNonNull(objects)[first + pos]);
    }
}
