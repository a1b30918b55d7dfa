package dev.weir.engine.scalar;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.function.ExactNumbers;
import dev.weir.engine.scalar.Scalar.Body;
import dev.weir.engine.scalar.Scalar.Call;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.flink.shaded.guava33.com.google.common.collect.Streams;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** The casts that Flink makes otherwise than PostgreSQL. */
public final class Casts {
    /** The digits that a double and a float are sure to hold, and that PostgreSQL keeps of them. */
    private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);

    private static final MathContext FLOAT_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

    private Casts() {}

    /** Whether this class makes the cast. One that can't lose anything is left to Flink. */
    public static boolean handles(LogicalType from, LogicalType to) {
        if (areAlikeContainers(from, to)) {
            return Streams.zip(from.getChildren().stream(), to.getChildren().stream(), Casts::handlesPart)
                    .anyMatch(handled -> handled);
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

    /** The type of a value once this class has cast the parts that it handles. Flink is to cast the others. */
    public static LogicalType halfway(LogicalType from, LogicalType to) {
        if (!handlesPart(from, to)) {
            return from;
        }
        if (!areAlikeContainers(from, to)) {
            return to.copy(from.isNullable());
        }
        LogicalType[] parts = Streams.zip(from.getChildren().stream(), to.getChildren().stream(), Casts::halfway)
                .toArray(LogicalType[]::new);
        return switch (from.getTypeRoot()) {
            case ARRAY -> new ArrayType(from.isNullable(), parts[0]);
            case MAP -> new MapType(from.isNullable(), parts[0], parts[1]);
            default -> RowType.of(from.isNullable(), parts);
        };
    }

    private static boolean areAlikeContainers(LogicalType from, LogicalType to) {
        return from.isAnyOf(LogicalTypeRoot.ARRAY, LogicalTypeRoot.MAP, LogicalTypeRoot.ROW)
                && from.getTypeRoot() == to.getTypeRoot()
                && from.getChildren().size() == to.getChildren().size();
    }

    /** Text is left to Flink, which cuts and pads it. */
    private static boolean handlesPart(LogicalType from, LogicalType to) {
        return !to.is(LogicalTypeFamily.CHARACTER_STRING) && handles(from, to);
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
        if (from instanceof MapType source && to instanceof MapType target) {
            return entrywise(source, target, call);
        }
        if (from instanceof RowType source && to instanceof RowType target) {
            return fieldwise(source, target, call);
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
            return millis -> StringData.fromString(RowJson.timeOfDay((Integer) millis));
        }
        if (from.is(LogicalTypeRoot.BOOLEAN)) {
            return truth -> StringData.fromString(truth.toString());
        }
        return number -> number(number, to);
    }

    private static UnaryOperator<Object> part(LogicalType from, LogicalType to, Call call) {
        return handlesPart(from, to) ? cast(from, to, call) : UnaryOperator.identity();
    }

    private static UnaryOperator<Object> entrywise(MapType from, MapType to, Call call) {
        UnaryOperator<Object> castKeys = elementwise(from.getKeyType(), part(from.getKeyType(), to.getKeyType(), call));
        UnaryOperator<Object> castValues =
                elementwise(from.getValueType(), part(from.getValueType(), to.getValueType(), call));
        return map -> {
            Object[] keys = ((GenericArrayData) castKeys.apply(((MapData) map).keyArray())).toObjectArray();
            Object[] values = ((GenericArrayData) castValues.apply(((MapData) map).valueArray())).toObjectArray();
            Map<Object, Object> entries = new LinkedHashMap<>();
            for (int i = 0; i < keys.length; i++) {
                entries.put(keys[i], values[i]);
            }
            return new GenericMapData(entries);
        };
    }

    private static UnaryOperator<Object> fieldwise(RowType from, RowType to, Call call) {
        List<RowData.FieldGetter> getters = IntStream.range(0, from.getFieldCount())
                .mapToObj(i -> RowData.createFieldGetter(from.getTypeAt(i).copy(true), i))
                .toList();
        List<UnaryOperator<Object>> casts = Streams.zip(
                        from.getChildren().stream(),
                        to.getChildren().stream(),
                        (source, target) -> part(source, target, call))
                .toList();
        return value -> {
            var row = new GenericRowData(getters.size());
            for (int i = 0; i < getters.size(); i++) {
                Object field = getters.get(i).getFieldOrNull((RowData) value);
                if (field != null) {
                    row.setField(i, casts.get(i).apply(field));
                }
            }
            return row;
        };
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
