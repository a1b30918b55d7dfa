package dev.weir.engine.aggregate;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** A two's-complement total that takes several words of each group. */
final class WideInteger {
    private final int lowest;
    private final int width;

    WideInteger(int width, AccumulatorLayout layout) {
        this.width = width;
        lowest = layout.claimWords(width);
    }

    /** For a total of two words. */
    void add(Accumulators into, int group, long value) {
        into.addToWord(group, lowest + 1, (value >> 63) + addCarrying(into, group, 0, value, 0));
    }

    /** For a total of three words. */
    void addSquare(Accumulators into, int group, long value) {
        long carry = addCarrying(into, group, 0, value * value, 0);
        into.addToWord(group, lowest + 2, addCarrying(into, group, 1, Math.multiplyHigh(value, value), carry));
    }

    void add(Accumulators into, int group, BigInteger value) {
        long carry = 0;
        for (int i = 0; i < width; i++) {
            carry = addCarrying(into, group, i, value.shiftRight(Long.SIZE * i).longValue(), carry);
        }
    }

    /** @param sign 1 to add another total, or -1 to subtract it, which is to add its complement and one */
    void merge(Accumulators into, int group, Accumulators from, int source, int sign) {
        long flip = sign >> 1;
        long carry = -flip;
        for (int i = 0; i < width; i++) {
            carry = addCarrying(into, group, i, from.word(source, lowest + i) ^ flip, carry);
        }
    }

    /** Adds to one word of the total, and gives the carry into the next. */
    private long addCarrying(Accumulators into, int group, int index, long value, long carry) {
        long before = into.word(group, lowest + index);
        long after = before + value + carry;
        into.setWord(group, lowest + index, after);
        return ((before & value) | ((before | value) & ~after)) >>> 63;
    }

    BigDecimal read(Accumulators from, int group, int scale) {
        long low = from.word(group, lowest);
        int used = width;
        while (used > 1 && from.word(group, lowest + used - 1) == low >> 63) {
            used--;
        }
        if (used == 1) {
            return BigDecimal.valueOf(low, scale);
        }
        ByteBuffer bytes = ByteBuffer.allocate(width * Long.BYTES);
        for (int i = width - 1; i >= 0; i--) {
            bytes.putLong(from.word(group, lowest + i));
        }
        return new BigDecimal(new BigInteger(bytes.array()), scale);
    }
}
