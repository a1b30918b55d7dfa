package dev.weir.engine.connector.postgres;

import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.pgtype.TypedColumn;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * How a lookup compares a key with a column. Text is read as a value of the column's own type, as a quoted literal
 * would be, so every spelling of the value matches and the column's index is used.
 *
 * @param text gives the parameter of {@link #condition} for a row of keys
 * @param equals the operator of the column's own type; null where it is compared as what Flink reads
 */
record LookupKey(PostgresColumn column, @Nullable String equals, Function<RowData, @Nullable String> text) {
    /** Only a superuser can make an operator class. PostgreSQL finds no operator for a domain over an enum. */
    private static final String EQUALITY = """
            SELECT format('OPERATOR(%s.%s)', oprnamespace::regnamespace, oprname)
            FROM pg_type t
            JOIN pg_opclass c ON opcdefault AND opcintype = CASE
                WHEN typtype = 'e' AND NOT ? THEN 'anyenum' WHEN typtype = 'r' THEN 'anyrange'
                WHEN typtype = 'm' THEN 'anymultirange' WHEN t.oid = 'cidr'::regtype THEN 'inet' ELSE t.oid::regtype END
            JOIN pg_am m ON m.oid = opcmethod AND amname = 'btree'
            JOIN pg_amop ON (amopfamily, amoplefttype, amoprighttype, amopstrategy) = (opcfamily, opcintype, opcintype, 3)
            JOIN pg_operator o ON o.oid = amopopr
            WHERE t.oid = ?::oid
            """;

    /** @param position its place in a row of keys */
    static LookupKey of(Connection connection, PostgresColumn column, int position) throws SQLException {
        TypedColumn actual = column.actual();
        return new LookupKey(
                column,
                column.isReadAsText() && !actual.array()
                        ? Sql.text(connection, EQUALITY, actual.domain(), actual.typeId())
                                .orElse(null)
                        : null,
                PgTypes.textOf(column.field().getType(), position));
    }

    /** An expression with one parameter, which gives the condition's text. */
    String condition() {
        if (equals != null) {
            return SqlText.literal(column.sql() + " " + equals + " ") + " || quote_nullable(?::text)";
        }
        return SqlText.literal(column.expression() + " OPERATOR(pg_catalog.=) ") + " || quote_nullable(?::"
                + column.selectedType() + ") || " + SqlText.literal("::" + column.selectedType());
    }
}
