package dev.weir.engine.scalar;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.value.NumberText;
import dev.weir.engine.function.ExactNumbers;
import java.math.BigDecimal;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Reads numbers and booleans for a cast. Unlike a file's reader, it takes only PostgreSQL's spellings. */
final class ValueText {
    /** Past this, scaling a number such as 1e999999999 would take minutes. */
    private static final int MAX_EXPONENT = 1000;

    private ValueText() {}

    static Object number(String written, LogicalType type) {
        String text = written.trim();
        try {
            if (type.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)) {
                return approximate(text, type);
            }
            if (!StringUtils.containsOnly(text, type instanceof DecimalType ? "0123456789.+-eE" : "0123456789+-")) {
                throw unreadable(written, type);
            }
            if (text.length() < 19 && !(type instanceof DecimalType)) {
                return ExactNumbers.fit(Long.parseLong(text), type);
            }
            BigDecimal number = new BigDecimal(text);
            if (Math.abs((long) number.precision() - number.scale()) > MAX_EXPONENT) {
                throw ExactNumbers.outOfRange(shown(text), type);
            }
            return ExactNumbers.fit(number, type);
        } catch (NumberFormatException e) {
            throw unreadable(written, type);
        }
    }

    private static Object approximate(String text, LogicalType type) {
        boolean single = type.is(LogicalTypeRoot.FLOAT);
        double value;
        if (StringUtils.containsOnly(text, "0123456789.+-eE")) {
            value = single ? Float.parseFloat(text) : Double.parseDouble(text);
            if (Double.isInfinite(value) || (value == 0 && new BigDecimal(text).signum() != 0)) {
                throw ExactNumbers.outOfRange(shown(text), type);
            }
        } else {
            value = NumberText.named(text).orElseThrow(() -> unreadable(text, type));
        }
        return single ? (Object) (float) value : (Object) value;
    }

    static boolean truth(String written) {
        return switch (written.trim().toLowerCase(Locale.ROOT)) {
            case "t", "tr", "tru", "true", "y", "ye", "yes", "on", "1" -> true;
            case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0" -> false;
            default -> throw unreadable(written, new BooleanType());
        };
    }

    static WeirException unreadable(String text, LogicalType type) {
        String name = type.is(LogicalTypeFamily.DATETIME)
                ? type.asSummaryString().replaceFirst("[( ].*", "")
                : type.copy(true).asSummaryString();
        return new WeirException(ErrorCode.INVALID_VALUE, "'" + shown(text) + "' can't be read as " + name + ".");
    }

    static String shown(String text) {
        return StringUtils.abbreviate(text, 100);
    }
}
