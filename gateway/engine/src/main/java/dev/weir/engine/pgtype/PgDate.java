package dev.weir.engine.pgtype;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.postgresql.core.Oid;
import org.postgresql.util.ByteConverter;

/** A {@code date}: days since 2000. */
final class PgDate extends PgType {

    PgDate() {
        super(Oid.DATE, "date", DataTypes.DATE());
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return (row, at, out) -> out.intField(PostgresTime.days(row.getInt(at)));
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return (bytes, at, length) -> {
            int days = ByteConverter.int4(bytes, at);
            if (days == Integer.MAX_VALUE || days == Integer.MIN_VALUE) {
                throw misfit("infinity", "DATE");
            }
            return days + PostgresTime.EPOCH_DAY;
        };
    }

    @Override
    public Function<Object, String> printer(LogicalType type) {
        return value -> PostgresTime.print(LocalDate.ofEpochDay((Integer) value), "");
    }

    @Override
    public String literal(Object value) {
        return "DATE " + PostgresTime.inLiteral(printer(flinkType()).apply(value));
    }
}
