package dev.weir.engine.connector.jdbc;

import dev.weir.engine.pgtype.Conversion;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.postgres.SqlText;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Function;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/**
 * How one declared column travels to PostgreSQL as text, and becomes a value of its target's column there.
 *
 * @param alias its name among the rows that are sent, which are named {@code r}
 */
record JdbcColumn(
        String alias, JdbcTable.Column column, Conversion conversion, Function<RowData, @Nullable String> text) {
    JdbcColumn(int position, LogicalType declared, JdbcTable.Column column, ZoneId zone) {
        this(
                "c" + position,
                column,
                new Conversion(declared, column.typed(), zone),
                PgTypes.textOf(declared, position));
    }

    String name() {
        return SqlText.identifier(column.name());
    }

    String value() {
        return conversion.of("r." + alias);
    }

    /** For a key: the condition that a row of the table, named {@code t}, has this value. */
    String matches() {
        return "t." + name() + " = (" + value() + ")::" + conversion.unsizedType();
    }

    /** For a key: the condition that the column would round this value, and so could confuse it with another. */
    Optional<String> isRounded() {
        LogicalType declared = conversion.from();
        String type = column.typed().builtInName();
        boolean mayRound = (declared.is(LogicalTypeFamily.NUMERIC) && type.matches("numeric|float.|int."))
                || (declared.is(LogicalTypeFamily.TIMESTAMP) && type.matches("timestamp(tz)?|date"));
        String sent = conversion.typed("r." + alias);
        return mayRound && !column.declaredType().equals(PgTypes.declaration(declared))
                ? Optional.of(sent + "::" + column.declaredType() + " <> " + sent)
                : Optional.empty();
    }
}
