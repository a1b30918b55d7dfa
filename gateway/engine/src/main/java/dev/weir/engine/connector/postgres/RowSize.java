package dev.weir.engine.connector.postgres;

import dev.weir.engine.format.Limits;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Has PostgreSQL measure each row and hold back the values of one that is too long, since the driver would read it whole
 * before Weir could look. Measuring slows a scan, so it is left out where no long value can be stored.
 */
final class RowSize {
    /** Whether the columns that the query uses are too long. */
    static final String IS_TOO_LONG = "weir_size.weir_used_too_long";

    /** Compression can't pack megabytes into fewer bytes than this. */
    private static final int SURELY_SHORT_BYTES = 500;

    private static final String MAY_HAVE_LONG_VALUES = """
            SELECT FROM pg_class WHERE oid = ?::regclass
            AND (relkind NOT IN ('r', 'm') OR relhassubclass OR coalesce(pg_relation_size(reltoastrelid), 0) > 0)""";

    private RowSize() {}

    static boolean isWorthMeasuring(Connection connection, TableName table, List<PostgresColumn> fetched)
            throws SQLException {
        return fetched.stream().anyMatch(RowSize::mayBeLong)
                && Sql.exists(connection, MAY_HAVE_LONG_VALUES, table.sql());
    }

    /**
     * The measuring, to follow the relation in {@code FROM}.
     *
     * @param used those of the fetched columns that the query uses
     */
    static String lateral(List<PostgresColumn> fetched, List<PostgresColumn> used) {
        return ", LATERAL (SELECT %s, %s OFFSET 0) AS weir_size (weir_used_too_long, weir_all_too_long)"
                .formatted(tooLong(used), used.size() == fetched.size() ? "false" : tooLong(fetched));
    }

    /** A long value that the query does not use is only left out of the row's record, should that be late or bad. */
    static String limited(PostgresColumn column, boolean used) {
        return mayBeLong(column)
                ? "CASE WHEN NOT weir_size.weir_%s_too_long THEN %s END"
                        .formatted(used ? "used" : "all", column.expression())
                : column.expression();
    }

    private static boolean mayBeLong(PostgresColumn column) {
        return column.isReadAsText()
                || column.actual().array()
                || column.actual().is("bytea");
    }

    /** The condition that a row is too long in these columns. */
    static String tooLong(List<PostgresColumn> columns) {
        return columns.stream()
                .filter(RowSize::mayBeLong)
                .map(column -> " + " + bytesOf(column))
                .collect(Collectors.joining("", "0::bigint", " > " + Limits.ROW_BYTES));
    }

    /** PostgreSQL knows the length of text without unpacking it. */
    private static String bytesOf(PostgresColumn column) {
        String value = column.actual().array() && !column.isReadAsText()
                ? "array_send(" + column.expression() + ")"
                : column.expression();
        return "CASE WHEN pg_column_size(%s) > %d THEN octet_length(%s) ELSE 0 END"
                .formatted(column.sql(), SURELY_SHORT_BYTES, value);
    }
}
