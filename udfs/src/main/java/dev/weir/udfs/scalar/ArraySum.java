package dev.weir.udfs.scalar;

import dev.weir.udfs.call.Arguments;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** {@code ARRAY_SUM(numbers)}: like SUM it skips NULLs, and is NULL when there is nothing to add. It never wraps. */
public final class ArraySum extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public @Nullable Number eval(@Nullable Number @Nullable [] numbers) {
        Number sum = null;
        for (int i = 0; numbers != null && i < numbers.length; i++) {
            Number number = numbers[i];
            if (number != null) {
                sum = add(sum == null ? 0 : sum, number);
            }
        }
        return sum;
    }

    private static Number add(Number sum, Number number) {
        if (number instanceof BigDecimal decimal) {
            BigDecimal result = sum instanceof BigDecimal before ? before.add(decimal) : decimal;
            if (result.precision() > DecimalType.MAX_PRECISION) {
                throw overflow("DECIMAL");
            }
            return result;
        }
        if (number instanceof Double || number instanceof Float) {
            return sum.doubleValue() + number.doubleValue();
        }
        try {
            return Math.addExact(sum.longValue(), number.longValue());
        } catch (ArithmeticException e) {
            throw overflow("BIGINT");
        }
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(arrayOfNumbers())
                .outputTypeStrategy(call -> Optional.of(widest(element(call))))
                .build();
    }

    /** The elements keep their type, because Flink's cast between arrays of numbers fails on a NULL. */
    static Arguments arrayOfNumbers() {
        return Arguments.of(
                call -> List.of(DataTypes.ARRAY(DataTypes.of(element(call)).nullable())), "numbers");
    }

    private static LogicalType element(CallContext call) {
        if (call.getArgumentDataTypes().get(0).getLogicalType() instanceof ArrayType array
                && array.getElementType().is(LogicalTypeFamily.NUMERIC)) {
            return array.getElementType();
        }
        throw Arguments.refusal(call, "an array of numbers");
    }

    private static DataType widest(LogicalType number) {
        if (number instanceof DecimalType decimal) {
            return DataTypes.DECIMAL(DecimalType.MAX_PRECISION, decimal.getScale());
        }
        return number.is(LogicalTypeFamily.INTEGER_NUMERIC) ? DataTypes.BIGINT() : DataTypes.DOUBLE();
    }

    private static ArithmeticException overflow(String type) {
        return new ArithmeticException("The result of ARRAY_SUM is too large for " + type + ".");
    }
}
