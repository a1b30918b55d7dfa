package dev.weir.engine.pgtype;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.postgresql.core.Oid;

/** A timestamp of Flink's that is finer than PostgreSQL's, kept as {@code text} that sorts and casts. */
final class PgFineTimestamp extends PgType {
    private static final DateTimeFormatter NANOSECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSSSS", Locale.ROOT);

    PgFineTimestamp() {
        super(Oid.TEXT, "text", DataTypes.TIMESTAMP(9), LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        int precision = LogicalTypeChecks.getPrecision(type);
        String offset = type.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE) ? "+00" : "";
        return (row, at, out) ->
                out.textField(NANOSECONDS.format(row.getTimestamp(at, precision).toLocalDateTime()) + offset);
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return PgJsonb.decoder(type, zone, "\"");
    }

    @Override
    public Function<Object, String> printer(LogicalType type) {
        return PgTypes.holding(type.getTypeRoot()).printer(type);
    }
}
