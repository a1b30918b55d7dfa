package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.server.catalog.Names;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.UniqueConstraint;

/**
 * Compares a {@code jdbc} table's declared key with its target's unique indexes. Flink upserts with {@code ON CONFLICT}
 * on that key, which fails only at the first row if no index matches.
 */
final class JdbcKeys {
    private static final String UNIQUE_INDEXES = """
            SELECT array(SELECT attname::text FROM unnest(indkey[0:indnkeyatts - 1]) WITH ORDINALITY AS k (number, place)
                         JOIN pg_attribute ON attrelid = indrelid AND attnum = number ORDER BY place)
            FROM pg_index
            WHERE indrelid = ?::regclass AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL
            ORDER BY indexrelid""";

    private JdbcKeys() {}

    static void check(TableName name, ResolvedCatalogTable table) {
        Map<String, String> options = table.getOptions();
        String url = options.getOrDefault("url", "");
        if (!"jdbc".equals(options.get("connector")) || !url.startsWith("jdbc:postgresql:")) {
            return;
        }
        String target = options.getOrDefault("table-name", "");
        List<List<String>> indexes;
        try (Connection connection =
                DriverManager.getConnection(url, options.get("username"), options.get("password"))) {
            indexes = Sql.list(
                    connection,
                    UNIQUE_INDEXES,
                    row -> List.of((String[]) row.getArray(1).getArray()),
                    target);
        } catch (SQLException e) {
            WeirException cause = PostgresErrors.translate(e);
            throw new WeirException(cause.code(), "The target of \"" + name + "\" can't be written.")
                    .withDetail(e.getMessage())
                    .near(name.name());
        }
        // Flink's PostgreSQL dialect leaves names unquoted.
        List<String> key =
                table.getResolvedSchema().getPrimaryKey().map(UniqueConstraint::getColumns).orElse(List.of()).stream()
                        .map(Names::fold)
                        .toList();
        if (key.isEmpty()
                || indexes.stream().anyMatch(index -> Set.copyOf(index).equals(Set.copyOf(key)))) {
            return;
        }
        String actual = indexes.isEmpty()
                ? "has no unique index"
                : "is unique on " + indexes.stream().map(JdbcKeys::show).collect(Collectors.joining(" and on "));
        throw new WeirException(
                        ErrorCode.INVALID_KEY,
                        "\"%s\" is declared with the key %s, but its target %s %s."
                                .formatted(name, show(key), target, actual))
                .withHint("Declare PRIMARY KEY … NOT ENFORCED on the columns of a unique index.")
                .near(name.name());
    }

    private static String show(List<String> columns) {
        return "(" + String.join(", ", columns) + ")";
    }
}
