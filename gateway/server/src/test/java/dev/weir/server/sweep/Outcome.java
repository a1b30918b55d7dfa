package dev.weir.server.sweep;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.regex.Pattern;

/** A value as PostgreSQL prints it, with the name of its type, or an error's message with no type. */
record Outcome(String text, String type) {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(e[-+]\\d+)?");
    private static final Pattern NUMERIC_TYPE = Pattern.compile("int\\d|float\\d|numeric");

    static Outcome error(String message) {
        return new Outcome(message, null);
    }

    boolean failed() {
        return type == null;
    }

    /** Exact numbers must be equal. Libraries may differ in the last bits of others. */
    boolean matches(Outcome other) {
        if (failed() || other.failed()) {
            return failed() && other.failed();
        }
        if (!isNumber() || !other.isNumber()) {
            return Objects.equals(text, other.text);
        }
        double tolerance = Math.max(tolerance(), other.tolerance());
        BigDecimal gap = number().subtract(other.number()).abs();
        return gap.compareTo(number().abs().multiply(BigDecimal.valueOf(tolerance))) <= 0;
    }

    /** Whether the two are equal to as many places as both have. */
    boolean roundsLike(Outcome other) {
        if (failed() || other.failed() || !isNumber() || !other.isNumber()) {
            return false;
        }
        int places = Math.min(number().scale(), other.number().scale());
        return number().setScale(places, RoundingMode.HALF_UP)
                .equals(other.number().setScale(places, RoundingMode.HALF_UP));
    }

    private double tolerance() {
        return type.equals("float4") ? 2e-7 : type.equals("float8") ? 1e-14 : 0;
    }

    private boolean isNumber() {
        return text != null
                && NUMERIC_TYPE.matcher(type).matches()
                && NUMBER.matcher(text).matches();
    }

    private BigDecimal number() {
        return new BigDecimal(text);
    }

    @Override
    public String toString() {
        return failed() ? "an error (" + text + ")" : text == null ? "NULL" : "'" + text + "'";
    }
}
