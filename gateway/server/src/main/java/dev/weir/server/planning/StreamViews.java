package dev.weir.server.planning;

import static org.apache.flink.table.utils.EncodingUtils.escapeIdentifier;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.server.catalog.Definition;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.PostgresCatalog;
import dev.weir.server.catalog.Relation;
import dev.weir.server.catalog.TableCopies;
import dev.weir.server.view.PostgresView;
import dev.weir.server.view.Untranslatable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogView;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/**
 * Shows one statement each PostgreSQL view over a stream as a Flink view, so that it is live and has its watermark. One
 * that Flink can't run stays a table, which PostgreSQL computes for a query that reads it once, and which no job may read.
 */
public final class StreamViews implements PostgresCatalog.Views {
    private final StatementScope scope;
    private final Mentions mentions;
    private final Set<TableName> seen = new HashSet<>();
    private final Map<TableName, TableCopies.Translated> translated = new LinkedHashMap<>();
    private final Map<TableName, WeirException> faults = new LinkedHashMap<>();

    StreamViews(StatementScope scope) {
        this.scope = scope;
        mentions = new Mentions(scope);
    }

    @Override
    public Optional<ResolvedCatalogView> inPlaceOf(Relation relation) {
        if (seen.add(relation.name())) {
            Definition definition = relation.definition();
            if (definition != null) {
                mentions.add(definition.query());
            } else if (relation.kind() == null) {
                PostgresView.find(scope.store(), relation.oid()).ifPresent(view -> tryTranslating(relation, view));
            }
        }
        return Optional.ofNullable(translated.get(relation.name())).map(TableCopies.Translated::view);
    }

    /** The views that the statement has read as Flink's. Fails if it has scanned one that it could read only once. */
    Map<TableName, TableCopies.Translated> forJob() {
        requireAllTranslated();
        return translated;
    }

    public void requireAllTranslated() {
        firstRefusal().ifPresent(refusal -> {
            throw refusal;
        });
    }

    /** A window finds no watermark in a view that stayed a table, and the reason for that is of more use. */
    WeirException explain(WeirException error) {
        return error.code() == ErrorCode.INVALID_WINDOW
                        && String.valueOf(error.getMessage()).contains("watermark")
                ? firstRefusal().orElse(error)
                : error;
    }

    private Optional<WeirException> firstRefusal() {
        return faults.entrySet().stream()
                .filter(fault -> !mentions.onlyLooksUp(fault.getKey()))
                .findFirst()
                .map(fault -> refusal(fault.getKey(), fault.getValue()));
    }

    private static WeirException refusal(TableName view, WeirException fault) {
        return new WeirException(
                        fault.code(), "Flink can't read the view \"" + view + "\" as a stream. " + fault.getMessage())
                .withDetail(fault.detail())
                .withHint(fault.hint())
                .near(view.name());
    }

    private void tryTranslating(Relation relation, PostgresView view) {
        try {
            // This stands for as long as the views beneath it are being translated.
            faults.put(relation.name(), new WeirException(ErrorCode.INVALID_DEFINITION, "It reads itself."));
            translated.put(relation.name(), scope.translatingErrors(() -> translate(relation, view)));
            faults.remove(relation.name());
        } catch (WeirException e) {
            if (e.code() == ErrorCode.CANCELLED || e.code().fault() == ErrorCode.Fault.RESOURCE) {
                throw e;
            }
            faults.put(relation.name(), e);
        }
    }

    private TableCopies.Translated translate(Relation relation, PostgresView view) {
        if (mentions.looksUp(relation.name())) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "The statement also looks rows up in it.")
                    .withHint("Use a second view for FOR SYSTEM_TIME AS OF.");
        }
        relation.requireAllColumns();
        List<String> declared = new ArrayList<>();
        PostgresView.Translation translation = view.translate(scope.store(), table -> source(table, declared));
        for (String column : translation.hidden()) {
            if (mentions.includes(column)) {
                throw Untranslatable.generated(column);
            }
        }
        var query = (QueryOperation) scope.convert(translation.sql());
        if (!new UsedTables(scope).hasConnector()) {
            // Unless it has a connector table, PostgreSQL can still run a view that Flink accepts but can't plan.
            scope.planOnce(query);
        }
        List<String> columns = query.getResolvedSchema().getColumnNames();
        List<String> names = columns.stream()
                .map(column -> mentions.spelling(column, declared))
                .toList();
        String sql = IntStream.range(0, columns.size())
                .mapToObj(i -> escapeIdentifier(columns.get(i)) + " AS " + escapeIdentifier(names.get(i)))
                .collect(Collectors.joining(", ", "SELECT ", " FROM (" + translation.sql() + ")"));
        Schema schema = Schema.newBuilder()
                .fromFields(names, query.getResolvedSchema().getColumnDataTypes())
                .build();
        return new TableCopies.Translated(
                view.query(),
                columns,
                scope.catalogs().resolveCatalogView(CatalogView.of(schema, null, sql, sql, Map.of())));
    }

    /**
     * A relation beneath a view, with its columns named and typed as in PostgreSQL. Looking it up checks that the
     * statement's own role may read it.
     *
     * @param declared is given its columns' names in Flink
     */
    private String source(TableName name, List<String> declared) {
        ObjectIdentifier identifier = Names.inFlink(name);
        if (scope.temporaries().table(identifier).isPresent()) {
            throw new WeirException(
                            ErrorCode.DUPLICATE_TABLE, "A temporary table hides \"" + name + "\", which it reads.")
                    .withHint("Give the temporary table another name.");
        }
        Relation relation = scope.catalog().require(identifier, "Table");
        List<Column> columns =
                scope.catalogs().getTableOrError(identifier).getResolvedSchema().getColumns();
        WeirException fault = faults.get(name);
        if (fault != null) {
            throw refusal(name, fault);
        }
        TableCopies.Translated view = translated.get(name);
        List<String> selected = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            declared.add(column.getName());
            String value = escapeIdentifier(column.getName());
            boolean tiny = column.getDataType().getLogicalType().is(LogicalTypeRoot.TINYINT);
            String inPostgres = view != null
                    ? view.columns().get(i)
                    : relation.kind() == null ? column.getName() : Names.fold(column.getName());
            selected.add((tiny ? "CAST(" + value + " AS SMALLINT)" : value) + " AS " + escapeIdentifier(inPostgres));
        }
        return "(SELECT " + String.join(", ", selected) + " FROM " + identifier.asSerializableString() + ")";
    }
}
