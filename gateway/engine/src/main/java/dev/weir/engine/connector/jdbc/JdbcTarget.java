package dev.weir.engine.connector.jdbc;

import dev.weir.engine.delivery.Guarantee;
import dev.weir.engine.delivery.Target;
import dev.weir.engine.delivery.TargetWriter;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresErrors;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.RowType;

/**
 * A table in any PostgreSQL, reached with the credentials of a {@code jdbc} table.
 *
 * @param name of the {@code jdbc} table
 * @param key empty where rows are only inserted
 */
public record JdbcTarget(String name, Map<String, String> options, RowType columns, List<Integer> key)
        implements Target {

    @Override
    public boolean replacesRows() {
        return !key.isEmpty();
    }

    @Override
    public TargetWriter open(Sender sender) {
        return new JdbcWriter(this, sender, true);
    }

    @Override
    public void check(Sender sender) {
        new JdbcWriter(this, sender, false).close();
    }

    /** Upserts need no number: writing the last batch again changes nothing. */
    boolean keepsLastCommit(Sender sender) {
        return sender.live() && key.isEmpty() && Guarantee.isExactlyOnce(options);
    }

    String tableName() {
        return options.getOrDefault("table-name", "");
    }

    WeirException failure(SQLException error) {
        WeirException cause = PostgresErrors.translate(error);
        String what = cause.code() == ErrorCode.UNREACHABLE ? "is unreachable." : "can't be written.";
        return new WeirException(cause.code(), "The target of \"" + name + "\" " + what, error)
                .withDetail(cause.code() == ErrorCode.UNREACHABLE ? cause.detail() : cause.getMessage());
    }

    @Override
    public String toString() {
        return name;
    }
}
