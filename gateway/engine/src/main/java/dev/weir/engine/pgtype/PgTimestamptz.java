package dev.weir.engine.pgtype;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.postgresql.core.Oid;

/** A {@code timestamptz}: a timestamp in UTC. */
final class PgTimestamptz extends PgTimestamp {
    PgTimestamptz() {
        super(Oid.TIMESTAMPTZ, "timestamp with time zone", DataTypes.TIMESTAMP_LTZ(MICROSECONDS), "+00");
    }

    @Override
    public LogicalType columnType(int modifier) {
        return modifier < 0 ? flinkType() : new LocalZonedTimestampType(modifier);
    }

    /** Flink reads this literal in UTC, so an hour that the session's zone repeats stays what it was. */
    @Override
    public String literal(Object value) {
        return "TIMESTAMP WITH LOCAL TIME ZONE " + PostgresTime.inLiteral(print(value, ""));
    }
}
