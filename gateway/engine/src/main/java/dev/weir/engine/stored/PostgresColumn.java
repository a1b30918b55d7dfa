package dev.weir.engine.stored;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresTypes;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.table.types.logical.RowType.RowField;

/**
 * A column of a PostgreSQL relation, and the Flink column that it is read as.
 *
 * @param sql its quoted name
 * @param actualType its type, or a domain's base type, without precision
 * @param builtIn whether the type is PostgreSQL's own, so that no user can have written a cast for it
 */
record PostgresColumn(RowField field, String sql, String actualType, boolean builtIn) {
    private static final String COLUMNS = """
            WITH RECURSIVE typed (name, type) AS (
                SELECT attname, atttypid FROM pg_attribute WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped
                UNION ALL
                SELECT name, typbasetype FROM typed JOIN pg_type t ON t.oid = type WHERE typtype = 'd')
            SELECT name, format_type(type, NULL), typnamespace = 'pg_catalog'::regnamespace
            FROM typed JOIN pg_type t ON t.oid = type WHERE typtype <> 'd'
            """;

    /** A name matches exactly, or else in lower case. */
    static List<PostgresColumn> find(Connection connection, TableName table, List<RowField> fields)
            throws SQLException {
        record Found(String name, String type, boolean builtIn) {}
        Map<String, Found> columns = new HashMap<>();
        Sql.list(
                        connection,
                        COLUMNS,
                        row -> new Found(row.getString(1), row.getString(2), row.getBoolean(3)),
                        table.sql())
                .forEach(found -> columns.put(found.name(), found));
        return fields.stream()
                .map(field -> {
                    String name = field.getName();
                    Found found = columns.getOrDefault(name, columns.get(name.toLowerCase(Locale.ROOT)));
                    if (found == null) {
                        throw new WeirException(
                                ErrorCode.UNDEFINED_COLUMN,
                                "\"" + table + "\" no longer has a column \"" + name + "\".");
                    }
                    return new PostgresColumn(field, SqlText.identifier(found.name()), found.type(), found.builtIn());
                })
                .toList();
    }

    String expectedType() {
        return PostgresTypes.nameOf(field.getType()).replaceAll("\\(.*\\)", "");
    }

    boolean isReadAsText() {
        return expectedType().equals(PostgresTypes.TEXT) || expectedType().equals(PostgresTypes.JSONB);
    }

    /** What to select for {@link ValueDecoder}. */
    String expression() {
        if (isReadAsText()) {
            return builtIn ? sql + "::text" : printed(sql);
        }
        if (expectedType().equals("text[]") && actualType.endsWith("[]")) {
            return builtIn
                    ? sql + "::text[]"
                    : "CASE WHEN " + sql + " IS NOT NULL THEN ARRAY(SELECT " + printed("element")
                            + " FROM (SELECT unnest(" + sql + ")) AS elements (element)) END";
        }
        if (!expectedType().equals(actualType)) {
            throw new WeirException(
                            ErrorCode.TYPE_MISMATCH,
                            "The column \"" + field.getName() + "\" is now of type " + actualType + ", not "
                                    + expectedType() + ".")
                    .withHint("Change it back, or create the job again.");
        }
        return sql;
    }

    /** Unlike a cast, {@code concat} runs no function that a user wrote. */
    private static String printed(String value) {
        return "CASE WHEN num_nulls(" + value + ") = 0 THEN concat(" + value + ") END";
    }
}
