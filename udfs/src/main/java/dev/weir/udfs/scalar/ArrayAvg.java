package dev.weir.udfs.scalar;

import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalDouble;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.jspecify.annotations.Nullable;

/** {@code ARRAY_AVG(numbers)}: the mean of those that are not NULL, as a DOUBLE. */
public final class ArrayAvg extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public @Nullable Double eval(@Nullable Number @Nullable [] numbers) {
        if (numbers == null) {
            return null;
        }
        OptionalDouble mean = Arrays.stream(numbers)
                .filter(Objects::nonNull)
                .mapToDouble(Number::doubleValue)
                .average();
        return mean.isPresent() ? mean.getAsDouble() : null;
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(ArraySum.arrayOfNumbers())
                .outputTypeStrategy(TypeStrategies.explicit(DataTypes.DOUBLE()))
                .build();
    }
}
