package dev.weir.udfs.call;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.ArgumentCount;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.ConstantArgumentCount;
import org.apache.flink.table.types.inference.InputTypeStrategy;
import org.apache.flink.table.types.inference.Signature;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/**
 * Checks a call while it is planned, and says in a sentence what is wrong with it.
 *
 * @param names the arguments, for the signature in an error
 * @param check gives the types to cast the arguments to, or throws {@link #refusal}
 */
public record Arguments(List<String> names, Function<CallContext, List<DataType>> check) implements InputTypeStrategy {
    public static Arguments of(Function<CallContext, List<DataType>> check, String... names) {
        return new Arguments(List.of(names), check);
    }

    public static ValidationException refusal(CallContext call, String need) {
        return new ValidationException(call.getName() + " needs " + need + ".");
    }

    /** The type of an argument, which must be of one of the families. */
    public static DataType typeOf(CallContext call, int position, String need, LogicalTypeFamily... families) {
        DataType type = call.getArgumentDataTypes().get(position);
        if (Arrays.stream(families).noneMatch(type.getLogicalType()::is)) {
            throw refusal(
                    call, need + ", not " + type.getLogicalType().copy(true).asSummaryString());
        }
        return type;
    }

    /** Flink checks an aggregate call again while optimizing it, when its arguments have become columns. */
    public static boolean showsLiterals(CallContext call) {
        try {
            call.isArgumentLiteral(0);
            return true;
        } catch (UnsupportedOperationException e) {
            return false;
        }
    }

    public static <T> Optional<T> literal(CallContext call, int position, Class<T> type) {
        return call.isArgumentLiteral(position) ? call.getArgumentValue(position, type) : Optional.empty();
    }

    /** A number of rows, written as a literal. */
    public static int rowCount(CallContext call, int position, String name, int most) {
        boolean whole =
                call.getArgumentDataTypes().get(position).getLogicalType().is(LogicalTypeFamily.INTEGER_NUMERIC);
        return (whole ? literal(call, position, BigDecimal.class) : Optional.<BigDecimal>empty())
                .map(BigDecimal::longValue)
                .filter(rows -> rows >= 1 && rows <= most)
                .orElseThrow(() -> refusal(call, name + " that is a constant whole number from 1 to " + most))
                .intValue();
    }

    @Override
    public ArgumentCount getArgumentCount() {
        return ConstantArgumentCount.of(names.size());
    }

    @Override
    public Optional<List<DataType>> inferInputTypes(CallContext call, boolean throwOnFailure) {
        try {
            return Optional.of(check.apply(call));
        } catch (ValidationException e) {
            return call.fail(throwOnFailure, "%s", e.getMessage());
        }
    }

    @Override
    public List<Signature> getExpectedSignatures(FunctionDefinition definition) {
        return List.of(Signature.of(names.stream().map(Signature.Argument::of).toList()));
    }
}
