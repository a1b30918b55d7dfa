package dev.weir.server.job.storage;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.sink.TableLayout;
import dev.weir.planner.ResultShape;
import dev.weir.server.catalog.Names;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a plan's rows are laid out in PostgreSQL, and how a query's are read back. */
public final class Layouts {
    private static final int MAX_KEY_COLUMNS = 32;

    private Layouts() {}

    /** Null for an {@code INSERT}, whose rows go elsewhere. */
    public static @Nullable TableLayout of(JobKind kind, ResultShape shape) {
        return switch (kind) {
            case TABLE, RECOMPUTATION -> ofTable(shape);
            // Numbered, since a query may give two columns one name.
            case QUERY ->
                new TableLayout(
                        shape.columns(),
                        IntStream.range(0, shape.columns().getFieldCount())
                                .mapToObj(i -> "c" + i)
                                .toList(),
                        null,
                        null);
            case INSERT -> null;
        };
    }

    static TableLayout ofTable(ResultShape shape) {
        Names.checkColumns(shape.columns().getFieldNames());
        List<Integer> key = shape.key();
        if (key != null && key.size() > MAX_KEY_COLUMNS) {
            throw new WeirException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The result's key has " + key.size() + " columns, and PostgreSQL can index " + MAX_KEY_COLUMNS
                            + ".");
        }
        return new TableLayout(
                shape.columns(),
                shape.columns().getFieldNames().stream().map(Names::fold).toList(),
                key == null || shape.keyRepeats() ? null : List.copyOf(key),
                key == null ? null : List.copyOf(key));
    }

    public static List<ResultColumn> visibleColumns(ResultShape shape) {
        return shape.columns().getFields().stream()
                .limit(shape.order().visibleColumns())
                .map(field -> new ResultColumn(Names.fold(field.getName()), PgTypes.declaration(field.getType())))
                .toList();
    }

    public static String select(ResultShape shape, TableLayout layout, TableName table) {
        ResultShape.Order order = shape.order();
        List<ResultColumn> visible = visibleColumns(shape);
        String columns = IntStream.range(0, visible.size())
                .mapToObj(i ->
                        shown("r." + layout.columns().get(i), visible.get(i).postgresType()) + " AS "
                                + SqlText.identifier(visible.get(i).name()))
                .collect(Collectors.joining(", "));
        String keys = order.keys().stream()
                .map(key -> "r." + layout.columns().get(key.column())
                        // Flink orders strings by their bytes.
                        + (layout.postgresTypes().get(key.column()).startsWith(PgTypes.TEXT.sqlName())
                                ? " COLLATE \"C\""
                                : "")
                        + (key.descending() ? " DESC" : "")
                        + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"))
                .collect(Collectors.joining(", "));
        return "SELECT " + columns + " FROM " + table.sql() + " r"
                + (keys.isEmpty() ? "" : " ORDER BY " + keys)
                + (order.limit() < 0 ? "" : " LIMIT " + order.limit())
                + (order.offset() > 0 ? " OFFSET " + order.offset() : "");
    }

    /** A number of no size has no zeros at its end. */
    private static String shown(String column, String type) {
        return type.equals(PgTypes.declaration(PgTypes.UNSIZED_NUMBER))
                ? "pg_catalog.trim_scale(" + column + ")"
                : column;
    }
}
