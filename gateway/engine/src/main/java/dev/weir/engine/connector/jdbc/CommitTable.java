package dev.weir.engine.connector.jdbc;

import dev.weir.engine.delivery.Guarantee;
import dev.weir.engine.delivery.TargetWriter;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A job's row in the table that Weir keeps beside a {@code jdbc} target with no key. It is changed in the transaction
 * that inserts a batch, so it tells after a crash whether the batch arrived. Each role has a table of its own, so that
 * none needs grants from another.
 */
final class CommitTable {
    /** A refused row is kept as its batch's number, followed by its place in the batch. */
    private static final int PLACE_BITS = 32;

    /** More than a failover of Weir's own database takes back. */
    private static final int RECENT_BATCHES = 300;

    @SuppressWarnings("ArrayRecordComponent")
    private record Last(long number, long[] refused) {
        static Last read(ResultSet row) throws SQLException {
            return new Last(row.getLong(1), ArrayUtils.toPrimitive((Long[])
                    row.getArray(2).getArray()));
        }
    }

    private final String table;
    private final UUID job;
    private Last last;

    /** Creates what is missing. Waits for a commit that an earlier run of the job has under way. */
    CommitTable(Connection transaction, JdbcTarget target, JdbcTable beside, UUID job) throws SQLException {
        this.job = job;
        String name = Sql.text(transaction, "SELECT ('weir_commits_' || current_user)::name")
                .orElseThrow();
        table = new TableName(beside.name().schema(), name).sql();
        try {
            ensureTable(transaction, target, beside.owner());
            String upsert = "INSERT INTO " + table
                    + " AS c VALUES (?, ?, 0, '{}') ON CONFLICT (job) DO UPDATE SET batch = c.batch RETURNING batch, refused";
            last = Sql.one(transaction, upsert, Last::read, job, target.name());
        } catch (SQLException e) {
            if (!String.valueOf(e.getSQLState()).startsWith("42")) {
                throw e;
            }
            throw refusal(target, PostgresErrors.translate(e).getMessage());
        }
    }

    private WeirException refusal(JdbcTarget target, String why) {
        return new WeirException(
                        ErrorCode.PERMISSION_DENIED,
                        "\"%s\" has no key, so to write each row once Weir needs the table %s beside its target."
                                .formatted(target.name(), table))
                .withDetail(why)
                .withHint("Let its user create that table, declare a PRIMARY KEY, or " + Guarantee.OR_ACCEPT_REPEATS)
                .near(target.name());
    }

    /** A stranger's table could carry a trigger, which would run with the writer's privileges. */
    private void ensureTable(Connection transaction, JdbcTarget target, long targetOwner) throws SQLException {
        Sql.call(transaction, "SELECT pg_catalog.pg_advisory_xact_lock(?::bigint)", (long) table.hashCode());
        Optional<Boolean> trusted = Sql.first(
                transaction,
                "SELECT relowner = ?::oid OR pg_catalog.pg_get_userbyid(relowner) = current_user"
                        + " FROM pg_catalog.pg_class WHERE oid = pg_catalog.to_regclass(?::text)::oid",
                row -> row.getBoolean(1),
                targetOwner,
                table);
        if (trusted.isEmpty()) {
            Sql.execute(
                    transaction,
                    "CREATE TABLE " + table
                            + " (job uuid PRIMARY KEY, name text NOT NULL, batch bigint NOT NULL, refused bigint[] NOT NULL);"
                            + " COMMENT ON TABLE " + table
                            + " IS 'The last batch that each job of Weir has written, so that none is written twice.'");
        } else if (!trusted.get()) {
            throw refusal(target, "That table belongs to neither its user nor the target's owner.");
        }
    }

    TargetWriter.Receipt receipt() {
        return new TargetWriter.Receipt(last.number(), "the row of the job " + job + " in the table " + table);
    }

    /** The places, in a recent batch, of the rows that PostgreSQL refused. */
    long[] refused(long batch) {
        return LongStream.of(last.refused())
                .filter(row -> row >>> PLACE_BITS == batch)
                .map(row -> row - (batch << PLACE_BITS))
                .toArray();
    }

    /** Fails unless the row is as this run left it, so that of two writers only one commits. */
    void advance(Connection transaction, long next, long[] refusedPlaces) throws SQLException {
        long[] refused = LongStream.concat(
                        LongStream.of(last.refused()).filter(row -> row >>> PLACE_BITS > next - RECENT_BATCHES),
                        LongStream.of(refusedPlaces).map(place -> (next << PLACE_BITS) + place))
                .toArray();
        String update = "UPDATE " + table + " SET batch = ?, refused = ? WHERE job = ? AND batch = ?";
        if (Sql.update(transaction, update, next, refused, job, last.number()) == 0) {
            throw new SQLException("the job's row in " + table + " was changed by someone else", "40001");
        }
        last = new Last(next, refused);
    }
}
