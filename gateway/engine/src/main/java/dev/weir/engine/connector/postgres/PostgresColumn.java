package dev.weir.engine.connector.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.pgtype.TypedColumn;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.flink.shaded.guava33.com.google.common.collect.Maps;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType.RowField;

/** A column of a PostgreSQL relation, and the Flink column that it is read as. */
record PostgresColumn(RowField field, TypedColumn actual) {
    private static final String TEXT = PgTypes.TEXT.sqlName();

    /** A name matches exactly, or else in lower case. */
    static List<PostgresColumn> find(Connection connection, TableName table, List<RowField> fields)
            throws SQLException {
        var columns = Maps.uniqueIndex(
                Sql.list(connection, TypedColumn.QUERY, TypedColumn::read, table.sql()), TypedColumn::name);
        List<PostgresColumn> matched = new ArrayList<>();
        for (RowField field : fields) {
            String name = field.getName();
            TypedColumn found = columns.getOrDefault(name, columns.get(name.toLowerCase(Locale.ROOT)));
            if (found == null) {
                throw new WeirException(
                        ErrorCode.UNDEFINED_COLUMN, "\"" + table + "\" no longer has a column \"" + name + "\".");
            }
            matched.add(new PostgresColumn(field, found));
        }
        return matched;
    }

    /** Its quoted name. */
    String sql() {
        return SqlText.identifier(actual.name());
    }

    String expectedType() {
        return PgTypes.declaration(field.getType()).replaceAll("\\(.*\\)", "");
    }

    boolean isReadAsText() {
        return expectedType().equals(TEXT) || expectedType().equals("jsonb");
    }

    /** The type of {@link #expression}, or of its base if that is a domain. */
    String selectedType() {
        return isReadAsText() ? TEXT : expectedType();
    }

    /** What to select for {@link ValueDecoder}. A view is read with "public" on the search path, so names are in full. */
    String expression() {
        if (isReadAsText()) {
            return converted(sql(), TEXT, hasOnlyBuiltInCasts());
        }
        LogicalType element = field.getType() instanceof ArrayType array ? array.getElementType() : field.getType();
        String expected = expectedType().replace("[]", "");
        boolean converts =
                expected.equals(TEXT) || PgTypes.of(element).castsFrom().contains(actual.builtInName());
        if (expectedType().endsWith("[]") != actual.array() || !(converts || actual.is(expected))) {
            throw new WeirException(
                            ErrorCode.TYPE_MISMATCH,
                            "The column \"" + field.getName() + "\" is now of type " + actual.type()
                                    + (actual.array() ? "[]" : "") + ", not " + expectedType() + ".")
                    .withHint("Change it back, or create the job again.");
        }
        if (!converts) {
            return sql();
        }
        if (!actual.array() || hasOnlyBuiltInCasts()) {
            return sql() + "::" + expectedType();
        }
        // Unnesting loses an array's shape, so one that the decoder must refuse is replaced by blanks of that shape.
        return """
                CASE WHEN pg_catalog.array_ndims(%1$s) > 1 THEN '{{NULL}}'
                     WHEN pg_catalog.array_lower(%1$s, 1) <> 1 THEN '[0:0]={NULL}'
                     WHEN %1$s IS NOT NULL THEN ARRAY(SELECT %2$s FROM (SELECT pg_catalog.unnest(%1$s)) AS elements (element)) END""".formatted(sql(), converted("element", expected, actual.builtIn()));
    }

    /** The owner of a domain can't write a cast for it, but can for an array of it. */
    private boolean hasOnlyBuiltInCasts() {
        return actual.builtIn() && !(actual.array() && actual.domain());
    }

    /** Unlike a cast, {@code concat} runs no function that a user wrote. */
    private static String converted(String value, String type, boolean mayCast) {
        return mayCast
                ? value + "::" + type
                : "CASE WHEN pg_catalog.num_nulls(" + value + ") = 0 THEN pg_catalog.concat(" + value + ") END";
    }
}
