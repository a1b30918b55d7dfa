package dev.weir.engine.scalar;

import dev.weir.engine.Initializer;
import dev.weir.engine.function.Signatures;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.FunctionKind;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Scalar} as Flink's planner sees it.
 *
 * @param result null in a stored plan, where the call has its type already
 */
public record ScalarDefinition(
        Scalar scalar, String variant, @Nullable LogicalType result) implements SpecializedFunction {
    @Override
    public FunctionKind getKind() {
        return FunctionKind.SCALAR;
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(InputTypeStrategies.WILDCARD)
                .outputTypeStrategy(
                        call -> result == null ? call.getOutputDataType() : Optional.of(DataTypes.of(result)))
                .build();
    }

    @Override
    public UserDefinedFunction specialize(SpecializedContext context) {
        CallContext call = context.getCallContext();
        ZoneId zone = TableConfig.getDefault()
                .set(
                        TableConfigOptions.LOCAL_TIME_ZONE,
                        context.getConfiguration().get(TableConfigOptions.LOCAL_TIME_ZONE))
                .getLocalTimeZone();
        List<LogicalType> operands = call.getArgumentDataTypes().stream()
                .map(DataType::getLogicalType)
                .toList();
        return new Bound(
                scalar,
                new Scalar.Call(
                        variant,
                        operands,
                        call.getOutputDataType().orElseThrow().getLogicalType(),
                        zone));
    }

    /** The function for one call's types. */
    public static final class Bound extends ScalarFunction {
        private static final long serialVersionUID = 1L;

        private final Scalar scalar;
        private final Scalar.Call call;
        private transient Scalar.Body body;

        private Bound(Scalar scalar, Scalar.Call call) {
            this.scalar = scalar;
            this.call = call;
        }

        @Initializer
        @Override
        public void open(FunctionContext context) {
            body = scalar.bodyFor(call);
        }

        public @Nullable Object eval(Object... arguments) {
            for (Object argument : arguments) {
                if (argument == null && scalar.isNullOnNull()) {
                    return null;
                }
            }
            return body.apply(arguments);
        }

        @Override
        public TypeInference getTypeInference(DataTypeFactory types) {
            return Signatures.scalar(call.operands(), call.result());
        }
    }
}
