package dev.weir.engine.function;

import java.util.List;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.utils.DataTypeUtils;

/** Declares functions that are made for one call, and that take and give values in Flink's internal form. */
public final class Signatures {
    private Signatures() {}

    public static TypeInference scalar(List<LogicalType> arguments, LogicalType result) {
        return builder(arguments, result).build();
    }

    static TypeInference aggregate(LogicalType argument, DataType accumulator, LogicalType result) {
        return builder(List.of(argument), result)
                .accumulatorTypeStrategy(TypeStrategies.explicit(accumulator))
                .build();
    }

    /** The code that Flink generates for an argument is often of a looser type than the plan says. */
    private static LogicalType widest(LogicalType type) {
        if (type instanceof ArrayType array) {
            return new ArrayType(widest(array.getElementType()));
        }
        return type.is(LogicalTypeFamily.CHARACTER_STRING) ? VarCharType.STRING_TYPE : type.copy(true);
    }

    private static TypeInference.Builder builder(List<LogicalType> arguments, LogicalType result) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(InputTypeStrategies.explicitSequence(arguments.stream()
                        .map(Signatures::widest)
                        .map(DataTypeUtils::toInternalDataType)
                        .toArray(DataType[]::new)))
                .outputTypeStrategy(TypeStrategies.explicit(DataTypeUtils.toInternalDataType(result)));
    }
}
