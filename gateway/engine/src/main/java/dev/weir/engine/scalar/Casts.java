package dev.weir.engine.scalar;

import dev.weir.engine.calc.ExactNumbers;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.scalar.Scalar.Body;
import dev.weir.engine.scalar.Scalar.Call;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.function.UnaryOperator;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** The casts that Flink makes otherwise than PostgreSQL. */
public final class Casts {
    /** The digits that a double and a float are sure to hold, and that PostgreSQL keeps of them. */
    private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);

    private static final MathContext FLOAT_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

    private Casts() {}

    /** Whether this class makes the cast. One that can't lose anything is left to Flink. */
    public static boolean handles(LogicalType from, LogicalType to) {
        if (from instanceof ArrayType source && to instanceof ArrayType target) {
            return !target.getElementType().is(LogicalTypeFamily.CHARACTER_STRING)
                    && handles(source.getElementType(), target.getElementType());
        }
        if (from.is(LogicalTypeFamily.TIMESTAMP) && from.getTypeRoot() == to.getTypeRoot()) {
            // Before 1970, Flink cuts milliseconds off upwards.
            return LogicalTypeChecks.getPrecision(to) < Math.min(3, LogicalTypeChecks.getPrecision(from));
        }
        if (from.is(LogicalTypeFamily.CHARACTER_STRING)) {
            return to.isAnyOf(LogicalTypeFamily.NUMERIC, LogicalTypeFamily.DATETIME) || to.is(LogicalTypeRoot.BOOLEAN);
        }
        if (from.is(LogicalTypeFamily.NUMERIC)) {
            return to.is(LogicalTypeFamily.EXACT_NUMERIC)
                    ? ExactNumbers.mayNotFit(from, to)
                    : from.is(LogicalTypeRoot.DOUBLE) && to.is(LogicalTypeRoot.FLOAT);
        }
        if (to.is(LogicalTypeFamily.CHARACTER_STRING)) {
            return from.isAnyOf(LogicalTypeRoot.BOOLEAN, LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE);
        }
        return from.isAnyOf(
                        LogicalTypeRoot.DATE,
                        LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE,
                        LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)
                && to.is(LogicalTypeFamily.DATETIME)
                && from.getTypeRoot() != to.getTypeRoot();
    }

    static Body of(Call call) {
        UnaryOperator<Object> cast = cast(call.operands().get(0), call.result(), call);
        return arguments -> cast.apply(arguments[0]);
    }

    static Body orNull(Call call) {
        Body cast = of(call);
        return arguments -> {
            try {
                return cast.apply(arguments);
            } catch (WeirException unfit) {
                return null;
            }
        };
    }

    private static UnaryOperator<Object> cast(LogicalType from, LogicalType to, Call call) {
        if (from instanceof ArrayType source && to instanceof ArrayType target) {
            return elementwise(source.getElementType(), cast(source.getElementType(), target.getElementType(), call));
        }
        if (to.is(LogicalTypeFamily.DATETIME)) {
            ZoneId zone = from.getTypeRoot() == to.getTypeRoot() ? ZoneOffset.UTC : call.zone();
            Calendar target = new Calendar(to, zone);
            if (from.is(LogicalTypeFamily.CHARACTER_STRING)) {
                return text -> TimeText.read(text.toString(), target);
            }
            Calendar source = new Calendar(from, zone);
            return value -> target.write(source.read(value));
        }
        if (from.is(LogicalTypeFamily.CHARACTER_STRING)) {
            return to.is(LogicalTypeRoot.BOOLEAN)
                    ? text -> ValueText.truth(text.toString())
                    : text -> ValueText.number(text.toString(), to);
        }
        if (from.is(LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE)) {
            return millis -> StringData.fromString(
                    DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay((Integer) millis * 1_000_000L)));
        }
        if (from.is(LogicalTypeRoot.BOOLEAN)) {
            return truth -> StringData.fromString(truth.toString());
        }
        return number -> number(number, to);
    }

    private static UnaryOperator<Object> elementwise(LogicalType from, UnaryOperator<Object> cast) {
        ArrayData.ElementGetter getter = ArrayData.createElementGetter(from.copy(true));
        return value -> {
            Object[] elements = new Object[((ArrayData) value).size()];
            for (int i = 0; i < elements.length; i++) {
                Object element = getter.getElementOrNull((ArrayData) value, i);
                if (element != null) {
                    elements[i] = cast.apply(element);
                }
            }
            return new GenericArrayData(elements);
        };
    }

    private static Object number(Object value, LogicalType to) {
        if (value instanceof Double || value instanceof Float) {
            return approximate(((Number) value).doubleValue(), value instanceof Float, to);
        }
        if (to.is(LogicalTypeRoot.FLOAT)) {
            return ExactNumbers.decimal(value).floatValue();
        }
        if (to instanceof DecimalType) {
            return ExactNumbers.fit(ExactNumbers.decimal(value), to);
        }
        return value instanceof DecimalData decimal
                ? ExactNumbers.fit(decimal.toBigDecimal().setScale(0, RoundingMode.HALF_UP), to)
                : ExactNumbers.fit(((Number) value).longValue(), to);
    }

    private static Object approximate(double value, boolean single, LogicalType to) {
        if (to.is(LogicalTypeRoot.FLOAT)) {
            float narrow = (float) value;
            if (Double.isFinite(value) && (Float.isInfinite(narrow) || (narrow == 0 && value != 0))) {
                throw ExactNumbers.outOfRange(value, to);
            }
            return narrow;
        }
        if (to instanceof DecimalType && Double.isFinite(value)) {
            return ExactNumbers.fit(new BigDecimal(value, single ? FLOAT_DIGITS : DOUBLE_DIGITS), to);
        }
        double whole = Math.rint(value);
        if (!(whole >= -0x1p63 && whole < 0x1p63)) {
            throw ExactNumbers.outOfRange(value, to);
        }
        return ExactNumbers.fit((long) whole, to);
    }
}
