package dev.weir.engine.pgtype;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.VarCharType;
import org.postgresql.core.Oid;
import org.postgresql.util.ByteConverter;

/** An {@code interval}: microseconds, days and months. Each of Flink's two has either months or milliseconds. */
final class PgInterval extends PgType {
    private static final int DAYS_AT = 8;
    private static final int MONTHS_AT = 12;
    private static final int MOST_DAYS_IN_LITERAL = 999;

    PgInterval() {
        super(
                Oid.INTERVAL,
                "interval",
                DataTypes.INTERVAL(DataTypes.DAY(), DataTypes.SECOND(3)),
                LogicalTypeRoot.INTERVAL_YEAR_MONTH);
    }

    /** A column may have both kinds, so it is read as text. */
    @Override
    public LogicalType columnType(int modifier) {
        return VarCharType.STRING_TYPE;
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return type.is(LogicalTypeRoot.INTERVAL_YEAR_MONTH)
                ? (row, at, out) -> write(row.getInt(at), 0, out)
                : (row, at, out) -> write(0, row.getLong(at), out);
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return type.is(LogicalTypeRoot.INTERVAL_YEAR_MONTH)
                ? (bytes, at, length) -> ByteConverter.int4(bytes, at + MONTHS_AT)
                : (bytes, at, length) -> ByteConverter.int8(bytes, at) / 1000
                        + ByteConverter.int4(bytes, at + DAYS_AT) * PostgresTime.DAY_MILLIS;
    }

    @Override
    public Function<Object, String> printer(LogicalType type) {
        return value -> value + (value instanceof Integer ? " months" : " milliseconds");
    }

    @Override
    public String literal(Object value) {
        Duration length = Duration.ofMillis((Long) value);
        Duration size = length.abs();
        boolean oneLiteral = size.toDays() <= MOST_DAYS_IN_LITERAL;
        String literal = String.format(
                Locale.ROOT,
                "INTERVAL '%s%d %02d:%02d:%02d.%03d' DAY(3) TO SECOND(3)",
                length.isNegative() ? "-" : "",
                oneLiteral ? size.toDays() : 0,
                size.toHoursPart(),
                size.toMinutesPart(),
                size.toSecondsPart(),
                size.toMillisPart());
        return oneLiteral ? literal : "(INTERVAL '1' DAY * " + length.toDays() + " + " + literal + ")";
    }

    @Override
    public String literalOfBinary(byte[] binary) {
        long micros = ByteConverter.int8(binary, 0);
        int months = ByteConverter.int4(binary, MONTHS_AT);
        if (micros % 1000 != 0 || (months != 0 && (micros != 0 || ByteConverter.int4(binary, DAYS_AT) != 0))) {
            throw misfit("an interval with microseconds, or with both months and a shorter unit,", "INTERVAL");
        }
        return months == 0 ? super.literalOfBinary(binary) : "(INTERVAL '1' MONTH * " + months + ")";
    }

    private static void write(int months, long millis, CopyBuffer out) throws UnstorableValue {
        long days = millis / PostgresTime.DAY_MILLIS;
        if (days != (int) days) {
            throw new UnstorableValue("is longer than any interval that PostgreSQL can store");
        }
        int start = out.beginField();
        out.putLong(millis % PostgresTime.DAY_MILLIS * 1000);
        out.putInt((int) days);
        out.putInt(months);
        out.endField(start);
    }
}
