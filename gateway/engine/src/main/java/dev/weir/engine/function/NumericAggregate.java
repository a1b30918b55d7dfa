package dev.weir.engine.function;

import dev.weir.engine.aggregate.AggregateSpec.Function;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.FunctionKind;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeMerging;

/**
 * SUM, AVG, a variance or a standard deviation, with a result as wide as PostgreSQL's. Weir's windows compute it
 * themselves, and Flink's operators are given a function for the argument's type.
 */
public final class NumericAggregate extends UserDefinedFunction implements SpecializedFunction {
    private static final long serialVersionUID = 1L;

    /** The places that PostgreSQL gives an average of integers. */
    private static final int PLACES = 16;

    private final Function function;

    public NumericAggregate(Function function) {
        this.function = function;
    }

    public Function function() {
        return function;
    }

    @Override
    public FunctionKind getKind() {
        return FunctionKind.AGGREGATE;
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(InputTypeStrategies.sequence(InputTypeStrategies.logical(LogicalTypeFamily.NUMERIC)))
                .outputTypeStrategy(call -> Optional.of(DataTypes.of(resultType(argumentOf(call)))))
                .build();
    }

    @Override
    public UserDefinedFunction specialize(SpecializedContext context) {
        LogicalType argument = argumentOf(context.getCallContext());
        LogicalType result = resultType(argument);
        if (function.isSpread()) {
            return new ExactSpread(function, argument, result);
        }
        return argument.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)
                ? new CompensatedSum(function, argument, result)
                : new ExactSumFunction(function, argument, result);
    }

    private static LogicalType argumentOf(CallContext call) {
        return call.getArgumentDataTypes().get(0).getLogicalType().copy(true);
    }

    private LogicalType resultType(LogicalType argument) {
        if (argument instanceof DecimalType) {
            return (function == Function.SUM
                            ? LogicalTypeMerging.findSumAggType(argument)
                            : LogicalTypeMerging.findAvgAggType(argument))
                    .copy(true);
        }
        if (argument.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)) {
            return function == Function.SUM ? argument : new DoubleType();
        }
        if (function == Function.SUM) {
            return argument.is(LogicalTypeRoot.BIGINT)
                    ? new DecimalType(DecimalType.MAX_PRECISION, 0)
                    : new BigIntType();
        }
        boolean squared = function == Function.VAR_POP || function == Function.VAR_SAMP;
        int digits = LogicalTypeChecks.getPrecision(argument) + (function.isSpread() ? 1 : 0);
        int precision = (squared ? 2 * digits : digits) + PLACES;
        return precision > DecimalType.MAX_PRECISION ? new DoubleType() : new DecimalType(precision, PLACES);
    }
}
