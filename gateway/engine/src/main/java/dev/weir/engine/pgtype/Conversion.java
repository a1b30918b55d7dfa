package dev.weir.engine.pgtype;

import dev.weir.engine.postgres.SqlText;
import java.time.ZoneId;
import java.util.Set;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/**
 * How a value of Flink's is assigned to a PostgreSQL column. PostgreSQL would not read text as another type, and would
 * go between wall clock and instant in the connection's zone. The rest it converts, and checks, itself.
 *
 * @param zone that of the job
 */
public record Conversion(LogicalType from, TypedColumn to, ZoneId zone) {
    private static final Set<String> TEXTS = Set.of("text", "varchar", "bpchar");
    private static final Set<String> JSON = Set.of("json", "jsonb");
    private static final Set<String> ZONELESS = Set.of("timestamp", "date", "time");
    private static final String ZONED = "timestamptz";

    /** @param value an expression that can be cast to the type that {@link PgTypes} names for it */
    public String of(String value) {
        String typed = typed(value);
        if (!to.array() && JSON.contains(to.builtInName()) && !from.is(LogicalTypeFamily.CHARACTER_STRING)) {
            return "pg_catalog.to_jsonb(" + typed + ")";
        }
        LogicalType element = from instanceof ArrayType array ? array.getElementType() : from;
        if (element.is(LogicalTypeFamily.CHARACTER_STRING) || element.is(LogicalTypeRoot.NULL)) {
            return TEXTS.contains(to.builtInName()) ? typed : typed + "::" + unsizedType();
        }
        boolean instant = element.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
        boolean wallClock = element.isAnyOf(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE, LogicalTypeRoot.DATE);
        if (!(instant && ZONELESS.contains(to.builtInName()))
                && !(wallClock && to.builtInName().equals(ZONED))) {
            return typed;
        }
        String inZone = (instant ? "" : "::timestamp") + " AT TIME ZONE " + SqlText.timeZone(zone);
        return from instanceof ArrayType
                ? "CASE WHEN %1$s IS NOT NULL THEN ARRAY(SELECT e%2$s FROM pg_catalog.unnest(%1$s) e) END"
                        .formatted(typed, inZone)
                : "(" + typed + inZone + ")";
    }

    /** The value with its own type. A time that is finer than PostgreSQL's stays text only for a column of text. */
    public String typed(String value) {
        // A number of no size has no zeros at its end.
        return from.copy(true).equals(PgTypes.UNSIZED_NUMBER)
                ? "pg_catalog.trim_scale(" + value + "::numeric)"
                : value + "::" + ownType();
    }

    private String ownType() {
        if (!from.is(LogicalTypeFamily.TIMESTAMP) || TEXTS.contains(to.builtInName())) {
            return PgTypes.declaration(from);
        }
        return from.is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE) ? "timestamp" : ZONED;
    }

    /** The column's type with no size, since a cast to a sized type would cut a long value short. */
    public String unsizedType() {
        return (to.builtIn() ? "pg_catalog." + SqlText.identifier(to.builtInName()) : to.type())
                + (to.array() ? "[]" : "");
    }
}
