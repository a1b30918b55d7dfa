package dev.weir.engine.format.value;

import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Turns trimmed, non-empty UTF-8 into a value in Flink's internal form. Each instance serves one thread. */
public interface ValueParser {
    /**
     * @param literal whether the text is a JSON literal, whose spelling no option changes
     * @throws BadValue if the text is not exactly a value of the type
     */
    Object parse(byte[] bytes, int from, int to, boolean literal);

    /** Empty for strings, which need no parsing, and for types that are not scalars. */
    static Optional<ValueParser> of(LogicalType type, Spellings spellings) {
        return Optional.ofNullable(
                switch (type.getTypeRoot()) {
                    case BOOLEAN -> new BooleanParser();
                    case TINYINT, SMALLINT, INTEGER, BIGINT, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME ->
                        new IntegerParser(type.getTypeRoot(), spellings);
                    case DECIMAL -> new DecimalParser((DecimalType) type, spellings);
                    case FLOAT -> new FloatingParser(true, spellings);
                    case DOUBLE -> new FloatingParser(false, spellings);
                    case DATE -> new DateParser(spellings);
                    case TIME_WITHOUT_TIME_ZONE -> new TimeParser();
                    case TIMESTAMP_WITHOUT_TIME_ZONE ->
                        new TimestampParser(LogicalTypeChecks.getPrecision(type), false, spellings);
                    case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                        new TimestampParser(LogicalTypeChecks.getPrecision(type), true, spellings);
                    case BINARY, VARBINARY -> (ValueParser) (bytes, from, to, literal) -> base64(bytes, from, to);
                    default -> null;
                });
    }

    private static byte[] base64(byte[] bytes, int from, int to) {
        try {
            return Base64.getDecoder().decode(Arrays.copyOfRange(bytes, from, to));
        } catch (IllegalArgumentException e) {
            throw new BadValue("is not Base64.");
        }
    }
}
