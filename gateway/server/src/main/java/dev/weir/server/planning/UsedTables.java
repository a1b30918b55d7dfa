package dev.weir.server.planning;

import dev.weir.engine.connector.Connectors;
import dev.weir.engine.reader.ReadMode;
import dev.weir.server.access.Secrets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ResolvedCatalogBaseTable;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** The tables and views that a statement has looked up, with the session's temporary ones that it names. */
public final class UsedTables {
    private final List<CatalogBaseTable> tables;

    public UsedTables(StatementScope scope) {
        tables = Stream.concat(
                        scope.catalog().usedTables().stream(), scope.temporaries().namedIn(scope.tokens()).stream())
                .toList();
    }

    boolean hasConnector() {
        return tables.stream().anyMatch(table -> table.getOptions().containsKey("connector"));
    }

    public boolean hasLiveStream() {
        return modes().anyMatch(Optional.of(ReadMode.LIVE)::equals);
    }

    /** Whether there are tables, and all are ordinary ones, in Weir's database or behind the jdbc connector. */
    public boolean areAllOrdinary() {
        return modes().findAny().isPresent() && modes().allMatch(Optional.of(ReadMode.SNAPSHOT)::equals);
    }

    private Stream<Optional<ReadMode>> modes() {
        return tables.stream()
                .filter(CatalogTable.class::isInstance)
                .map(table -> Connectors.of(
                                table.getOptions(),
                                !table.getUnresolvedSchema().getWatermarkSpecs().isEmpty())
                        .map(connector -> connector.profile(table.getOptions()).mode()));
    }

    List<String> columnNames() {
        return tables.stream()
                .flatMap(table -> table.getUnresolvedSchema().getColumns().stream())
                .map(column -> column.getName())
                .toList();
    }

    /** The names of their {@code PROCTIME()} columns. */
    List<String> processingTimes() {
        return tables.stream()
                .flatMap(table -> table instanceof ResolvedCatalogBaseTable<?> resolved
                        ? resolved.getResolvedSchema().getColumns().stream()
                        : Stream.empty())
                .filter(column -> LogicalTypeChecks.isProctimeAttribute(
                        column.getDataType().getLogicalType()))
                .map(column -> column.getName())
                .toList();
    }

    void addSecretsTo(Secrets secrets, Secrets logged) {
        for (CatalogBaseTable table : tables) {
            secrets.addOptions(table.getOptions());
            logged.addOptions(table.getOptions());
            if (table instanceof CatalogView view) {
                secrets.addSql(view.getExpandedQuery());
            }
        }
    }
}
