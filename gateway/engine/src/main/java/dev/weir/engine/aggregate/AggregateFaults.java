package dev.weir.engine.aggregate;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** Why an aggregate has no answer, in words for users. */
final class AggregateFaults {
    private AggregateFaults() {}

    static WeirException overflow(AggregateSpec spec, String value) {
        String type = spec.resultType().copy(true).asSummaryString();
        boolean integer = spec.resultType().is(LogicalTypeFamily.INTEGER_NUMERIC);
        return new WeirException(
                        ErrorCode.OUT_OF_RANGE, "Column \"" + spec.name() + "\" is out of range for " + type + ".")
                .withDetail("Its value would be " + value + ".")
                .withHint(integer ? "Cast the aggregate's argument to a wider type, such as DECIMAL(38, 0)." : null);
    }

    static WeirException failure(AggregateSpec spec, String reason, @Nullable Throwable cause) {
        return new WeirException(
                ErrorCode.INVALID_VALUE, "The aggregate for column \"" + spec.name() + "\" failed: " + reason, cause);
    }

    static String reasonOf(Exception fault) {
        String message = fault.getMessage();
        return message == null ? fault.getClass().getSimpleName() : message;
    }
}
