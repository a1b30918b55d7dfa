package dev.weir.engine.pgtype;

import dev.weir.engine.format.RowJson;
import dev.weir.engine.format.value.BadValue;
import java.time.ZoneId;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimeType;
import org.postgresql.core.Oid;
import org.postgresql.util.ByteConverter;

/** A {@code time}: microseconds since midnight, of which Flink keeps the milliseconds. */
final class PgTime extends PgType {
    private static final int MILLISECONDS = 3;

    PgTime() {
        super(Oid.TIME, "time without time zone", DataTypes.TIME(MILLISECONDS));
    }

    @Override
    public LogicalType columnType(int modifier) {
        return modifier < 0 ? flinkType() : new TimeType(Math.min(modifier, MILLISECONDS));
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return (row, at, out) -> {
            int millis = row.getInt(at);
            if (millis < 0 || millis > PostgresTime.DAY_MILLIS) {
                throw new UnstorableValue("is not a time of day");
            }
            out.longField(millis * 1000L);
        };
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return (bytes, at, length) -> {
            long millis = ByteConverter.int8(bytes, at) / 1000;
            if (millis >= PostgresTime.DAY_MILLIS) {
                throw misfit("24:00:00", "TIME");
            }
            return (int) millis;
        };
    }

    @Override
    public Function<Object, String> printer(LogicalType type) {
        return value -> RowJson.timeOfDay((Integer) value);
    }

    @Override
    public Function<String, Object> parser(LogicalType type) {
        return super.parser(type).compose(text -> {
            if (text.length() > "00:00:00.000".length()) {
                throw new BadValue("has microseconds.");
            }
            return text;
        });
    }

    @Override
    public String literal(Object value) {
        return "TIME " + quoted(RowJson.timeOfDay((Integer) value));
    }
}
