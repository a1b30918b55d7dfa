package dev.weir.engine.state;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** Numbers keys 0, 1, 2… in the order added: an open-addressing table with no object per key, and no removal. */
public final class KeyTable {
    public static final int ABSENT = -1;

    private static final int OVERHEAD = 96;

    /** One more than a key's number, or 0; never over half full. */
    private int[] slots;

    private long[] heads;
    private int size;

    /** Keys that are longer than their head, end to end: key n's bytes start at {@code starts[n]}. */
    private byte[] longKeys = ByteArrays.EMPTY_ARRAY;

    private int[] starts = IntArrays.EMPTY_ARRAY;

    public KeyTable(int expected) {
        heads = new long[HashCommon.nextPowerOfTwo(Math.max(2, expected))];
        slots = new int[2 * heads.length];
    }

    public int size() {
        return size;
    }

    public long bytes() {
        return OVERHEAD + 16L * heads.length + longKeys.length + 4L * starts.length;
    }

    public int find(Key key) {
        return slots[slotOf(key)] - 1;
    }

    /** Gives the key's number, which is the former size if the key is new. */
    public int add(Key key) {
        int slot = slotOf(key);
        int found = slots[slot];
        return found != 0 ? found - 1 : append(key, slot);
    }

    public void get(int number, Key key) {
        long head = heads[number];
        if (Key.isWhole(head)) {
            key.setWhole(head);
        } else {
            key.head = head;
            key.length = starts[number + 1] - starts[number];
            key.reserve(0);
            System.arraycopy(longKeys, starts[number], key.bytes, 0, key.length);
        }
    }

    private int slotOf(Key key) {
        long head = key.head;
        int mask = slots.length - 1;
        for (int slot = home(head) & mask; ; slot = (slot + 1) & mask) {
            int number = slots[slot] - 1;
            if (number == ABSENT || (heads[number] == head && (Key.isWhole(head) || sameBytes(number, key)))) {
                return slot;
            }
        }
    }

    private static int home(long head) {
        return (int) HashCommon.mix(head);
    }

    private boolean sameBytes(int number, Key key) {
        return Arrays.equals(longKeys, starts[number], starts[number + 1], key.bytes, 0, key.length);
    }

    private int append(Key key, int freeSlot) {
        int slot = freeSlot;
        if (size == heads.length) {
            grow();
            slot = slotOf(key);
        }
        int number = size++;
        slots[slot] = size;
        heads[number] = key.head;
        if (!Key.isWhole(key.head)) {
            starts = IntArrays.ensureCapacity(starts, heads.length + 1);
            longKeys = ByteArrays.grow(longKeys, Math.addExact(starts[number], key.length));
            System.arraycopy(key.bytes, 0, longKeys, starts[number], key.length);
            starts[size] = starts[number] + key.length;
        } else if (starts.length > 0) {
            starts = IntArrays.ensureCapacity(starts, heads.length + 1);
            starts[size] = starts[number];
        }
        return number;
    }

    private void grow() {
        heads = Arrays.copyOf(heads, 2 * heads.length);
        slots = new int[2 * heads.length];
        int mask = slots.length - 1;
        for (int number = 0; number < size; number++) {
            int slot = home(heads[number]) & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = number + 1;
        }
    }
}
