package dev.weir.server.job.storage;

import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What became of the rows that a job read. */
public record Tally(long read, long tooLate, long rejected, long written, List<String> notices) {
    private static final String SUMMARY = "%s: %,d %s read, %,d too late, %,d rejected, %,d written.";

    public static Tally of(Connection connection, long jobId) throws SQLException {
        return Sql.one(
                connection,
                "SELECT rows_in, rows_too_late, rows_rejected, rows_written, notices FROM weir.jobs WHERE id = ?",
                row -> new Tally(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4), Sql.strings(row, 5)),
                jobId);
    }

    public boolean hasRowsSetAside() {
        return tooLate + rejected > 0;
    }

    /** The job's notices, and then one that sums it up. */
    public List<String> report(String name) {
        String summary =
                String.format(Locale.ROOT, SUMMARY, name, read, read == 1 ? "row" : "rows", tooLate, rejected, written);
        if (hasRowsSetAside()) {
            String views = tooLate == 0
                    ? "weir.rejected_rows"
                    : rejected == 0 ? "weir.late_rows" : "weir.late_rows and weir.rejected_rows";
            summary +=
                    " See " + views + " WHERE name = " + SqlText.literal(name).substring(1) + ".";
        }
        return Stream.concat(notices.stream(), Stream.of(summary)).toList();
    }
}
