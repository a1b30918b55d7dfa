package dev.weir.engine.pgtype;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;

/**
 * Writes a decimal as PostgreSQL's {@code numeric}: digits in base 10,000, aligned at the decimal point. So 12345.6 is
 * the groups 1, 2345 and 6000. The driver has such an encoder too, but it is slower.
 */
final class NumericWriter implements FieldWriter {
    private static final int BASE = 10_000;
    private static final int MAX_LONG_DIGITS = 18;
    private static final int NEGATIVE = 0x4000;
    private static final int[] POWERS_OF_TEN = {1, 10, 100, 1000, BASE};

    private final int precision;
    private final int scale;
    private final int fractionGroups;
    /** Lowest first; 38 digits fill at most 11. */
    private final int[] groups = new int[12];

    NumericWriter(int precision, int scale) {
        this.precision = precision;
        this.scale = scale;
        fractionGroups = (scale + 3) / 4;
    }

    @Override
    public void write(RowData row, int position, CopyBuffer out) {
        DecimalData value = row.getDecimal(position, precision, scale);
        if (value.isCompact() && value.scale() == scale) {
            writeUnscaled(value.toUnscaledLong(), out);
            return;
        }
        BigDecimal unscaled = value.toBigDecimal().scaleByPowerOfTen(scale);
        if (unscaled.precision() - unscaled.scale() <= MAX_LONG_DIGITS) {
            writeUnscaled(unscaled.longValue(), out);
        } else {
            writeUnscaled(unscaled.toBigInteger(), out);
        }
    }

    private void writeUnscaled(long unscaled, CopyBuffer out) {
        long rest = Math.abs(unscaled);
        int count = 0;
        int partial = scale % 4;
        if (partial != 0) {
            groups[count++] = (int) (rest % POWERS_OF_TEN[partial]) * POWERS_OF_TEN[4 - partial];
            rest /= POWERS_OF_TEN[partial];
        }
        for (; rest != 0; rest /= BASE) {
            groups[count++] = (int) (rest % BASE);
        }
        writeGroups(count, unscaled < 0, out);
    }

    private void writeUnscaled(BigInteger unscaled, CopyBuffer out) {
        BigInteger rest = unscaled.abs().multiply(BigInteger.valueOf(POWERS_OF_TEN[fractionGroups * 4 - scale]));
        int count = 0;
        while (rest.signum() != 0) {
            BigInteger[] split = rest.divideAndRemainder(BigInteger.valueOf(BASE));
            groups[count++] = split[1].intValue();
            rest = split[0];
        }
        writeGroups(count, unscaled.signum() < 0, out);
    }

    private void writeGroups(int count, boolean negative, CopyBuffer out) {
        out.putInt((4 + count) * Short.BYTES);
        out.putShort(count);
        out.putShort(count - fractionGroups - 1);
        out.putShort(negative ? NEGATIVE : 0);
        out.putShort(scale);
        for (int i = count - 1; i >= 0; i--) {
            out.putShort(groups[i]);
        }
    }
}
