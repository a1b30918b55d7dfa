package dev.weir.udfs.aggregate;

import dev.weir.udfs.call.Arguments;
import java.math.BigDecimal;
import java.util.List;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** {@code APPROX_PERCENTILE(number, fraction)}. */
public final class ApproxPercentile extends AggregateFunction<Double, Distribution> {
    private static final long serialVersionUID = 1L;

    @Override
    public Distribution createAccumulator() {
        return new Distribution();
    }

    public void accumulate(Distribution numbers, @Nullable Double value, Number fraction) {
        if (value == null) {
            return;
        }
        if (!Double.isFinite(value)) {
            throw new IllegalArgumentException("APPROX_PERCENTILE needs finite numbers, not " + value + ".");
        }
        numbers.add(value, fraction.doubleValue());
    }

    public void merge(Distribution numbers, Iterable<Distribution> others) {
        others.forEach(numbers::merge);
    }

    @Override
    public @Nullable Double getValue(Distribution numbers) {
        return numbers.percentile();
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(Arguments.of(ApproxPercentile::check, "number", "fraction"))
                .accumulatorTypeStrategy(Summary.typeOf(Distribution.class, types))
                .outputTypeStrategy(TypeStrategies.explicit(DataTypes.DOUBLE()))
                .build();
    }

    private static List<DataType> check(CallContext call) {
        String need = "a constant fraction from 0 to 1, such as 0.95";
        Arguments.typeOf(call, 0, "a number", LogicalTypeFamily.NUMERIC);
        DataType fractionType = Arguments.typeOf(call, 1, need, LogicalTypeFamily.NUMERIC);
        if (Arguments.showsLiterals(call)
                && Arguments.literal(call, 1, BigDecimal.class)
                        .filter(fraction -> fraction.signum() >= 0 && fraction.compareTo(BigDecimal.ONE) <= 0)
                        .isEmpty()) {
            throw Arguments.refusal(call, need);
        }
        return List.of(DataTypes.DOUBLE(), fractionType);
    }
}
