package dev.weir.engine.format.value;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The ways in which numbers are written. */
public final class NumberText {
    /** What {@link #scaled} gives for anything but a short, plain number. */
    static final long UNUSUAL = Long.MIN_VALUE;

    static final int MAX_LONG_DIGITS = 18;
    static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10)
            .limit(MAX_LONG_DIGITS + 1)
            .toArray();

    private static final int MAX_LENGTH = 1100;
    private static final Pattern WITH_POINT = spelling("\\.", ",");
    private static final Pattern WITH_COMMA = spelling(",", ".");
    private static final Pattern ONE_GROUP = Pattern.compile("[-+\u2212]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern LEDGER_NEGATIVE = Pattern.compile("^(?:\\((.+)\\)|(.+)-)$");
    private static final Pattern NOT_A_DIGIT = Pattern.compile("\\D");

    private final Spellings spellings;
    private final byte separator;

    NumberText(Spellings spellings) {
        this.spellings = spellings;
        Character declared = spellings.decimalSeparator();
        this.separator = (byte) (declared == null ? '.' : declared.charValue());
    }

    /** The floating-point values that are spelled as a word. */
    public static OptionalDouble named(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> OptionalDouble.of(Double.NaN);
            case "infinity", "+infinity", "inf", "+inf" -> OptionalDouble.of(Double.POSITIVE_INFINITY);
            case "-infinity", "-inf" -> OptionalDouble.of(Double.NEGATIVE_INFINITY);
            default -> OptionalDouble.empty();
        };
    }

    byte separator(boolean literal) {
        return literal ? (byte) '.' : separator;
    }

    /** The number times ten to the {@code scale}, if that is whole and has at most 18 digits. */
    long scaled(byte[] bytes, int from, int to, int scale, boolean literal) {
        boolean negative = bytes[from] == '-';
        int first = negative ? from + 1 : from;
        int at = first;
        long value = 0;
        for (int digit; at < to && (char) (digit = bytes[at] - '0') <= 9; at++) {
            value = value * 10 + digit;
        }
        if (at == first || at - first + scale > MAX_LONG_DIGITS) {
            return UNUSUAL;
        }
        int missing = scale;
        if (at < to) {
            missing -= to - at - 1;
            if (missing < 0 || bytes[at] != separator(literal)) {
                return UNUSUAL;
            }
            while (++at < to) {
                int digit = bytes[at] - '0';
                if ((char) digit > 9) {
                    return UNUSUAL;
                }
                value = value * 10 + digit;
            }
        }
        value *= POWERS_OF_TEN[missing];
        return negative ? -value : value;
    }

    /** @param whole whether the column takes whole numbers, where 1.000 is as likely to mean a thousand as one */
    BigDecimal exact(byte[] bytes, int from, int to, boolean literal, boolean whole) {
        if (to - from > MAX_LENGTH) {
            throw new BadValue("is too long for a number.");
        }
        String text = LEDGER_NEGATIVE
                .matcher(new String(bytes, from, to - from, StandardCharsets.UTF_8))
                .replaceFirst("-$1$2");
        boolean undeclared = !literal && spellings.decimalSeparator() == null;
        if (undeclared
                && (whole || text.indexOf(',') >= 0)
                && ONE_GROUP.matcher(text).matches()) {
            throw new BadValue("could be a fraction or a number of thousands. Set "
                    + spellings.option("decimal-separator") + " to '.' or ',' to say which mark starts a fraction.");
        }
        boolean point = separator(literal) == '.';
        Matcher parts = (point ? WITH_POINT : WITH_COMMA).matcher(text);
        if (!parts.matches()) {
            throw new BadValue(
                    (point ? WITH_COMMA : WITH_POINT).matcher(text).matches()
                            ? "has a decimal " + (point ? "comma" : "point") + ". Set "
                                    + spellings.option("decimal-separator") + " to '" + (point ? ',' : '.') + "'."
                            : "is not a number.");
        }
        String sign = parts.group("sign").isEmpty() || parts.group("sign").equals("+") ? "" : "-";
        String fraction = parts.group("fraction") == null ? "" : "." + parts.group("fraction");
        String integer = NOT_A_DIGIT.matcher(parts.group("integer")).replaceAll("");
        return new BigDecimal(sign + integer + fraction + parts.group("exponent"));
    }

    /** Digits may be grouped in threes, or as in India, by one mark throughout. */
    private static Pattern spelling(String separator, String grouping) {
        return Pattern.compile("(?<sign>[-+\u2212]?)(?=" + separator + "?\\d)"
                + "(?<integer>[1-9]\\d{0,2}(?<mark>[" + grouping + " '\u2019\u00a0\u202f])"
                + "(?:(?:\\d{3}\\k<mark>){0,12}|(?:\\d{2}\\k<mark>){1,18})\\d{3}|\\d*)"
                + "(?:" + separator + "(?<fraction>\\d*))?(?<exponent>(?:[eE][-+]?\\d{1,8})?)");
    }
}
