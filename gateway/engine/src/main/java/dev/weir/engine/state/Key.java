package dev.weir.engine.state;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A reusable buffer for one encoded key. Its head is the whole key, with its length, if that is at most 7 bytes, so
 * most keys are compared and stored as one long. A longer key's head is a negative hash of its bytes.
 */
public final class Key {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int LENGTH_SHIFT = 56;

    byte[] bytes = new byte[32];
    int length;
    long head;

    /** Stored state is partitioned by this, so it must never change. */
    public long hash() {
        return HashCommon.murmurHash3(head);
    }

    static boolean isWhole(long head) {
        return head >= 0;
    }

    /** Makes room for {@code more} bytes, and for a word to be written or read at any of them. */
    void reserve(int more) {
        int needed = length + more + Long.BYTES;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(needed, 2 * bytes.length));
        }
    }

    void putWord(int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /** The {@code count} bytes at {@code at}, from none to 8. */
    long word(int at, int count) {
        long word = (long) WORDS.get(bytes, at);
        return count == Long.BYTES ? word : word & ((1L << (Byte.SIZE * count)) - 1);
    }

    /** Derives the head from the bytes. */
    void seal() {
        if (length < Long.BYTES) {
            head = word(0, length) | (long) length << LENGTH_SHIFT;
            return;
        }
        long hash = length;
        for (int at = 0; at < length; at += Long.BYTES) {
            hash = HashCommon.mix(hash ^ word(at, Math.min(Long.BYTES, length - at)));
        }
        head = hash | Long.MIN_VALUE;
    }

    void setWhole(long whole) {
        head = whole;
        length = (int) (whole >>> LENGTH_SHIFT);
        putWord(0, whole);
    }

    public void write(DataOutput out) throws IOException {
        out.writeLong(head);
        if (!isWhole(head)) {
            out.writeInt(length);
            out.write(bytes, 0, length);
        }
    }

    public void read(DataInput in) throws IOException {
        head = in.readLong();
        if (isWhole(head)) {
            setWhole(head);
        } else {
            length = in.readInt();
            reserve(0);
            in.readFully(bytes, 0, length);
        }
    }
}
