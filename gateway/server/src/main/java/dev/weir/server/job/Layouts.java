package dev.weir.server.job;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.sink.TableLayout;
import dev.weir.planner.ResultShape;
import dev.weir.server.session.FlinkSession;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a plan's rows are laid out in PostgreSQL, and how a query's are read back. */
final class Layouts {
    private static final int MAX_NAME_BYTES = 63;
    private static final int MAX_KEY_COLUMNS = 32;

    private Layouts() {}

    /** Null for an {@code INSERT}, whose rows go elsewhere. */
    static @Nullable TableLayout of(JobKind kind, ResultShape shape) {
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
        Set<String> taken = new HashSet<>();
        for (String column : shape.columns().getFieldNames()) {
            checkLength(lowerCase(column));
            if (!taken.add(lowerCase(column))) {
                throw new WeirException(
                                ErrorCode.DUPLICATE_COLUMN,
                                "Two columns would both be named \"" + lowerCase(column) + "\" in PostgreSQL.")
                        .withHint("Rename one of them with AS.")
                        .near(column);
            }
        }
        List<Integer> key = shape.key();
        if (key != null && key.size() > MAX_KEY_COLUMNS) {
            throw new WeirException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The result's key has " + key.size() + " columns, and PostgreSQL can index " + MAX_KEY_COLUMNS
                            + ".");
        }
        return new TableLayout(
                shape.columns(),
                shape.columns().getFieldNames().stream().map(Layouts::lowerCase).toList(),
                key == null || shape.keyRepeats() ? null : List.copyOf(key),
                key == null ? null : List.copyOf(key));
    }

    /** PostgreSQL would silently cut a longer name short. */
    static void checkLength(String name) {
        if (!fits(name)) {
            throw new WeirException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "The name \"" + name + "\" is longer than PostgreSQL's " + MAX_NAME_BYTES + " bytes.")
                    .near(name);
        }
    }

    static boolean fits(String name) {
        return name.getBytes(StandardCharsets.UTF_8).length <= MAX_NAME_BYTES;
    }

    static List<FlinkSession.Column> visibleColumns(ResultShape shape) {
        return shape.columns().getFields().stream()
                .limit(shape.order().visibleColumns())
                .map(field -> new FlinkSession.Column(lowerCase(field.getName()), PgTypes.declaration(field.getType())))
                .toList();
    }

    static String select(ResultShape shape, TableLayout layout, TableName table) {
        ResultShape.Order order = shape.order();
        List<FlinkSession.Column> visible = visibleColumns(shape);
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

    private static String lowerCase(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
