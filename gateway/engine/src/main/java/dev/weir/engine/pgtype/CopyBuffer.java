package dev.weir.engine.pgtype;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Rows being written in PostgreSQL's binary {@code COPY} format, where each field is a length and then its bytes. */
public final class CopyBuffer {
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private byte[] bytes = new byte[1024];
    private int size;

    public int size() {
        return size;
    }

    /** The backing array, valid until the next write. */
    public byte[] array() {
        return bytes;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    /** Takes everything written so far. */
    public byte[] drain() {
        byte[] written = Arrays.copyOf(bytes, size);
        size = 0;
        return written;
    }

    /** Adds room for the caller to fill, and returns where it starts. */
    public int extend(int length) {
        int start = size;
        size = Math.addExact(start, length);
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size, bytes.length * 2));
        }
        return start;
    }

    public void putByte(int value) {
        int at = extend(1);
        bytes[at] = (byte) value;
    }

    public void putShort(int value) {
        int at = extend(Short.BYTES);
        SHORTS.set(bytes, at, (short) value);
    }

    public void putInt(int value) {
        setInt(extend(Integer.BYTES), value);
    }

    public void putLong(long value) {
        int at = extend(Long.BYTES);
        LONGS.set(bytes, at, value);
    }

    public void putBytes(byte[] value) {
        int at = extend(value.length);
        System.arraycopy(value, 0, bytes, at, value.length);
    }

    public void setInt(int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** Starts a field whose length {@link #endField} fills in. */
    public int beginField() {
        return extend(Integer.BYTES);
    }

    public void endField(int start) {
        setInt(start, size - start - Integer.BYTES);
    }

    public void nullField() {
        putInt(-1);
    }

    public void booleanField(boolean value) {
        putInt(1);
        putByte(value ? 1 : 0);
    }

    public void shortField(short value) {
        putInt(Short.BYTES);
        putShort(value);
    }

    public void intField(int value) {
        putInt(Integer.BYTES);
        putInt(value);
    }

    public void longField(long value) {
        putInt(Long.BYTES);
        putLong(value);
    }

    public void bytesField(byte[] value) {
        putInt(value.length);
        putBytes(value);
    }

    public void textField(String value) {
        bytesField(value.getBytes(StandardCharsets.UTF_8));
    }

    public void jsonbField(String json) {
        int start = beginField();
        putByte(1); // The format's version.
        putBytes(json.getBytes(StandardCharsets.UTF_8));
        endField(start);
    }
}
