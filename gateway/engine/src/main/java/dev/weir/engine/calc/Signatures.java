package dev.weir.engine.calc;

import java.util.List;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.utils.DataTypeUtils;

/** Declares functions that are made for one call, and that take and give values in Flink's internal form. */
final class Signatures {
    private Signatures() {}

    static TypeInference scalar(List<LogicalType> arguments, LogicalType result) {
        return builder(arguments, result).build();
    }

    static TypeInference aggregate(LogicalType argument, DataType accumulator, LogicalType result) {
        return builder(List.of(argument), result)
                .accumulatorTypeStrategy(TypeStrategies.explicit(accumulator))
                .build();
    }

    private static TypeInference.Builder builder(List<LogicalType> arguments, LogicalType result) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(InputTypeStrategies.explicitSequence(arguments.stream()
                        .map(DataTypeUtils::toInternalDataType)
                        .toArray(DataType[]::new)))
                .outputTypeStrategy(TypeStrategies.explicit(DataTypeUtils.toInternalDataType(result)));
    }
}
