package dev.weir.engine.connector.jdbc;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.TypedColumn;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The PostgreSQL table behind a {@code jdbc} table, as its catalog has it.
 *
 * @param columns one for each declared column
 */
record JdbcTable(TableName name, long owner, List<Column> columns) {
    private static final String TABLE = """
            SELECT c.oid::bigint, nspname, relname, relowner::bigint,
                   relkind IN ('r', 'p') AND NOT EXISTS (SELECT FROM pg_catalog.pg_trigger t
                       WHERE NOT tgisinternal AND (tgrelid = c.oid OR tgrelid IN (SELECT relid FROM pg_catalog.pg_partition_tree(c.oid::regclass))))
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
            WHERE c.oid = pg_catalog.to_regclass(?::text)::oid""";

    private static final String COLUMNS = """
            SELECT typed.*, pg_catalog.format_type(atttypid, atttypmod),
                   attnotnull AND NOT atthasdef AND attidentity = '' AND typdefaultbin IS NULL
            FROM (%s) typed JOIN pg_catalog.pg_attribute USING (attname) JOIN pg_catalog.pg_type t ON t.oid = atttypid
            WHERE attrelid = ?::oid ORDER BY attnum""".formatted(TypedColumn.QUERY);

    /** Those that {@code ON CONFLICT} can use. */
    private static final String UNIQUE_INDEXES = """
            SELECT array(SELECT attname::text FROM pg_catalog.pg_attribute
                         WHERE attrelid = indrelid AND attnum = ANY (indkey[0:indnkeyatts - 1]) ORDER BY attnum)
            FROM pg_catalog.pg_index
            WHERE indrelid = ?::oid AND indisunique AND indisvalid AND indimmediate AND indpred IS NULL AND indexprs IS NULL
            ORDER BY indexrelid""";

    /** @param required whether it is {@code NOT NULL} and has no default */
    record Column(String name, String declaredType, boolean required, TypedColumn typed) {
        static Column read(ResultSet row) throws SQLException {
            return new Column(row.getString(1), row.getString(9), row.getBoolean(10), TypedColumn.read(row));
        }
    }

    private record Found(long oid, TableName name, long owner, boolean takesRowsAsTheyAre) {
        static Found read(ResultSet row) throws SQLException {
            TableName name = new TableName(row.getString(2), row.getString(3));
            return new Found(row.getLong(1), name, row.getLong(4), row.getBoolean(5));
        }
    }

    /** Fails if the declaration does not fit the table. The connection must be in auto-commit mode. */
    static JdbcTable of(JdbcTarget target, Connection connection) throws SQLException {
        Found table = find(target, connection);
        List<Column> all =
                Sql.list(connection, COLUMNS, Column::read, table.name().sql(), table.oid());
        List<Column> columns = target.columns().getFieldNames().stream()
                .map(declared -> match(target, declared, all))
                .toList();
        for (Column column : all) {
            if (column.required() && table.takesRowsAsTheyAre() && !columns.contains(column)) {
                throw new WeirException(
                                ErrorCode.INVALID_DEFINITION,
                                "\"%s\" leaves out the column \"%s\" of its target, which is NOT NULL and has no default."
                                        .formatted(target.name(), column.name()))
                        .near(target.name());
            }
        }
        if (!target.key().isEmpty()) {
            List<String> key =
                    target.key().stream().map(i -> columns.get(i).name()).toList();
            checkKey(target, key, Sql.list(connection, UNIQUE_INDEXES, row -> Sql.strings(row, 1), table.oid()));
        }
        return new JdbcTable(table.name(), table.owner(), columns);
    }

    /** Reads 'table-name' as SQL would, and failing that as it is spelled. */
    private static Found find(JdbcTarget target, Connection connection) throws SQLException {
        String given = target.tableName();
        String inSchema =
                Stream.of(given.split("\\.", 2)).map(SqlText::identifier).collect(Collectors.joining("."));
        for (String name : List.of(given, inSchema, SqlText.identifier(given))) {
            try {
                Optional<Found> found = Sql.first(connection, TABLE, Found::read, name);
                if (found.isPresent()) {
                    return found.get();
                }
            } catch (SQLException e) {
                // PostgreSQL 15 raises these for text that is no name, where later versions find nothing.
                if (!Set.of("42601", "42602", "0A000").contains(String.valueOf(e.getSQLState()))) {
                    throw e;
                }
            }
        }
        throw new WeirException(ErrorCode.UNDEFINED_TABLE, "The target of \"" + target.name() + "\" can't be written.")
                .withDetail("The table " + given + " does not exist.")
                .near(target.name());
    }

    private static Column match(JdbcTarget target, String declared, List<Column> all) {
        String folded = declared.toLowerCase(Locale.ROOT);
        return Stream.<Predicate<String>>of(declared::equals, folded::equals, declared::equalsIgnoreCase)
                .map(fits ->
                        all.stream().filter(column -> fits.test(column.name())).toList())
                .filter(matches -> matches.size() == 1)
                .map(matches -> matches.get(0))
                .findFirst()
                .orElseThrow(() -> new WeirException(
                                ErrorCode.UNDEFINED_COLUMN,
                                "The target of \"" + target.name() + "\" has no column \"" + declared + "\".")
                        .withHint(Suggestions.didYouMean(
                                declared, all.stream().map(Column::name).toList()))
                        .near(target.name()));
    }

    private static void checkKey(JdbcTarget target, List<String> key, List<List<String>> indexes) {
        if (indexes.stream().anyMatch(index -> Set.copyOf(index).equals(Set.copyOf(key)))) {
            return;
        }
        String actual = indexes.isEmpty()
                ? "has no unique index"
                : "is unique on " + indexes.stream().map(JdbcTable::show).collect(Collectors.joining(" and on "));
        throw new WeirException(
                        ErrorCode.INVALID_KEY,
                        "\"%s\" is declared with the key %s, but its target %s %s."
                                .formatted(target.name(), show(key), target.tableName(), actual))
                .withHint("Declare PRIMARY KEY … NOT ENFORCED on the columns of a unique index.")
                .near(target.name());
    }

    private static String show(List<String> columns) {
        return "(" + String.join(", ", columns) + ")";
    }
}
