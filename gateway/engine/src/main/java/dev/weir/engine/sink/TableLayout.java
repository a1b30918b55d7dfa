package dev.weir.engine.sink;

import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The PostgreSQL table that holds a result.
 *
 * @param type the rows, with names as the query spells them
 * @param columns the table's names for the same columns
 * @param key null where rows are only appended; empty for a single row
 * @param index the key, or else the columns that would be one if two rows could not share them; null for neither
 */
public record TableLayout(
        RowType type,
        List<String> columns,
        @Nullable List<Integer> key,
        @Nullable List<Integer> index) implements Serializable {
    /** Where tables are filled before they are published, and where queries leave their rows. */
    public static final String WORK_SCHEMA = "weir_work";

    public static TableName workTable(long jobId) {
        return new TableName(WORK_SCHEMA, "weir_job_" + jobId);
    }

    /** Each column's name and type, as {@code CREATE TABLE} lists them. */
    public String definitions() {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> SqlText.identifier(columns.get(i)) + " " + PgTypes.declaration(type.getTypeAt(i)))
                .collect(Collectors.joining(", "));
    }

    public List<String> postgresTypes() {
        return type.getChildren().stream().map(PgTypes::declaration).toList();
    }

    public List<String> keyColumns() {
        return Objects.requireNonNull(index).stream().map(columns::get).toList();
    }

    /** Those that are not in the key. */
    public List<String> valueColumns() {
        return columns.stream().filter(column -> !keyColumns().contains(column)).toList();
    }

    /** @param source the text that follows {@code FROM} */
    public String insert(String table, String source) {
        return "INSERT INTO %1$s (%2$s) SELECT %2$s FROM %3$s".formatted(table, SqlText.identifiers(columns), source);
    }

    /** What the index is on. A constant allows just one row. */
    public String keyExpressions() {
        return keyColumns().isEmpty() ? "(0 = 0)" : SqlText.identifiers(keyColumns());
    }
}
