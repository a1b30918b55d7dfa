package dev.weir.engine.sink;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Rows being written in PostgreSQL's binary {@code COPY} format, where each field is a length and then its bytes. */
final class CopyBuffer {
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private byte[] bytes = new byte[1024];
    private int size;

    int size() {
        return size;
    }

    /** The backing array, valid until the next write. */
    byte[] array() {
        return bytes;
    }

    void truncate(int newSize) {
        size = newSize;
    }

    /** Takes everything written so far. */
    byte[] drain() {
        byte[] written = Arrays.copyOf(bytes, size);
        size = 0;
        return written;
    }

    /** Adds room for the caller to fill, and returns where it starts. */
    int extend(int length) {
        int start = size;
        size = Math.addExact(start, length);
        if (size > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size, bytes.length * 2));
        }
        return start;
    }

    void putByte(int value) {
        int at = extend(1);
        bytes[at] = (byte) value;
    }

    void putShort(int value) {
        int at = extend(Short.BYTES);
        SHORTS.set(bytes, at, (short) value);
    }

    void putInt(int value) {
        setInt(extend(Integer.BYTES), value);
    }

    void putLong(long value) {
        int at = extend(Long.BYTES);
        LONGS.set(bytes, at, value);
    }

    void putBytes(byte[] value) {
        int at = extend(value.length);
        System.arraycopy(value, 0, bytes, at, value.length);
    }

    void setInt(int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** Starts a field whose length {@link #endField} fills in. */
    int beginField() {
        return extend(Integer.BYTES);
    }

    void endField(int start) {
        setInt(start, size - start - Integer.BYTES);
    }

    void nullField() {
        putInt(-1);
    }

    void booleanField(boolean value) {
        putInt(1);
        putByte(value ? 1 : 0);
    }

    void shortField(short value) {
        putInt(Short.BYTES);
        putShort(value);
    }

    void intField(int value) {
        putInt(Integer.BYTES);
        putInt(value);
    }

    void longField(long value) {
        putInt(Long.BYTES);
        putLong(value);
    }

    void bytesField(byte[] value) {
        putInt(value.length);
        putBytes(value);
    }

    void textField(String value) {
        bytesField(value.getBytes(StandardCharsets.UTF_8));
    }

    void jsonbField(String json) {
        int start = beginField();
        putByte(1); // The format's version.
        putBytes(json.getBytes(StandardCharsets.UTF_8));
        endField(start);
    }
}
