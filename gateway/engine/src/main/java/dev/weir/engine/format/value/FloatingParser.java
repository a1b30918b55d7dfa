package dev.weir.engine.format.value;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;

/** Packs a FLOAT as the bits of the double that equals it. */
final class FloatingParser extends PackingParser {
    /** A number with this few digits, and the power of ten that divides it, are exact, so their quotient rounds once. */
    private static final int EXACT_FLOAT_DIGITS = 7;

    private static final int EXACT_DOUBLE_DIGITS = 15;

    private final NumberText text;
    private final boolean single;

    FloatingParser(boolean single, Spellings spellings) {
        this.single = single;
        this.text = new NumberText(spellings);
    }

    @Override
    public long pack(byte[] bytes, int from, int to, boolean literal) {
        return Double.doubleToRawLongBits(read(bytes, from, to, literal));
    }

    @Override
    public Object parse(byte[] bytes, int from, int to, boolean literal) {
        double value = read(bytes, from, to, literal);
        return single ? (Object) (float) value : (Object) value;
    }

    private double read(byte[] bytes, int from, int to, boolean literal) {
        byte separator = text.separator(literal);
        boolean negative = bytes[from] == '-';
        long mantissa = 0;
        int digits = 0;
        int beforeFraction = -1;
        int at = negative ? from + 1 : from;
        for (; at < to; at++) {
            int digit = bytes[at] - '0';
            if ((char) digit <= 9) {
                mantissa = mantissa * 10 + digit;
                digits++;
            } else if (bytes[at] == separator && beforeFraction < 0) {
                beforeFraction = digits;
            } else {
                break;
            }
        }
        if (at == to && digits > 0 && digits <= (single ? EXACT_FLOAT_DIGITS : EXACT_DOUBLE_DIGITS)) {
            long divisor = NumberText.POWERS_OF_TEN[beforeFraction < 0 ? 0 : digits - beforeFraction];
            double value = single ? (float) mantissa / (float) divisor : (double) mantissa / (double) divisor;
            return negative ? -value : value;
        }
        String written = new String(bytes, from, to - from, StandardCharsets.ISO_8859_1);
        if (digits > 0 && separator == '.' && (at == to || isExponent(bytes, at, to))) {
            double value = round(written);
            if (value != 0 && Double.isFinite(value)) {
                return value;
            }
        }
        return NumberText.named(written)
                .orElseGet(() -> nearest(text.exact(bytes, from, to, literal, false), negative));
    }

    private static boolean isExponent(byte[] bytes, int from, int to) {
        int at = from + 1;
        if (at < to && (bytes[at] == '-' || bytes[at] == '+')) {
            at++;
        }
        boolean valid = (bytes[from] | 0x20) == 'e' && at < to;
        for (; valid && at < to; at++) {
            valid = (char) (bytes[at] - '0') <= 9;
        }
        return valid;
    }

    private double nearest(BigDecimal number, boolean hasMinus) {
        double value = number.signum() == 0 && hasMinus ? -0.0 : round(number.toString());
        if (Double.isInfinite(value) || (value == 0 && number.signum() != 0)) {
            throw new BadValue("is outside the range of " + (single ? "FLOAT." : "DOUBLE."));
        }
        return value;
    }

    private double round(String number) {
        return single ? NumberInput.parseFloat(number, true) : NumberInput.parseDouble(number, true);
    }
}
