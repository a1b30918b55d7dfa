package dev.weir.engine.pgtype;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.postgresql.core.Oid;
import org.postgresql.util.ByteConverter;

/** A {@code timestamp}: microseconds since 2000. */
class PgTimestamp extends PgType {
    static final int MICROSECONDS = 6;

    private final String offset;

    PgTimestamp() {
        this(Oid.TIMESTAMP, "timestamp without time zone", DataTypes.TIMESTAMP(MICROSECONDS), "");
    }

    /** @param offset what follows the time in its text */
    PgTimestamp(int oid, String sqlName, DataType flinkType, String offset) {
        super(oid, sqlName, flinkType);
        this.offset = offset;
    }

    @Override
    public LogicalType columnType(int modifier) {
        return modifier < 0 ? flinkType() : new TimestampType(modifier);
    }

    @Override
    boolean holds(LogicalType type) {
        return super.holds(type) && LogicalTypeChecks.getPrecision(type) <= MICROSECONDS;
    }

    @Override
    String declaration(LogicalType type) {
        return sqlName().replace("timestamp", "timestamp(" + LogicalTypeChecks.getPrecision(type) + ")");
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        int precision = LogicalTypeChecks.getPrecision(type);
        return (row, at, out) -> out.longField(PostgresTime.micros(row.getTimestamp(at, precision)));
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        // Finer digits than the type's are cut off, as in a file.
        long step = (long) Math.pow(10, MICROSECONDS - LogicalTypeChecks.getPrecision(type));
        return (bytes, at, length) -> timestamp(ByteConverter.int8(bytes, at), step);
    }

    @Override
    public Function<Object, String> printer(LogicalType type) {
        return value -> print(value, offset);
    }

    @Override
    public String literal(Object value) {
        return "TIMESTAMP " + PostgresTime.inLiteral(print(value, ""));
    }

    static String print(Object value, String offset) {
        LocalDateTime time = ((TimestampData) value).toLocalDateTime();
        return PostgresTime.print(time.toLocalDate(), " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time) + offset);
    }

    private static TimestampData timestamp(long stored, long step) {
        if (stored == Long.MAX_VALUE || stored == Long.MIN_VALUE) {
            throw misfit("infinity", "TIMESTAMP");
        }
        long micros = stored - Math.floorMod(stored, step);
        return TimestampData.fromEpochMillis(
                Math.floorDiv(micros, 1000) + PostgresTime.EPOCH_MILLIS, Math.floorMod(micros, 1000) * 1000);
    }
}
