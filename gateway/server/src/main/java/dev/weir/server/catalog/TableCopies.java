package dev.weir.server.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedCatalogView;

/**
 * A job outlives its session, so it keeps its own copy of the temporary tables and views that it uses. It does the same
 * with PostgreSQL's views over streams, so that it is always planned from one translation of them.
 */
public final class TableCopies {
    public record Copy(List<String> path, Definition definition) {
        public ObjectIdentifier name() {
            return ObjectIdentifier.of(path.get(0), path.get(1), path.get(2));
        }

        public CatalogBaseTable table() {
            return definition.query().isEmpty() ? definition.toTable() : definition.toView();
        }
    }

    /**
     * A PostgreSQL view as Flink runs it.
     *
     * @param query PostgreSQL's text of it
     * @param columns the names in PostgreSQL of the Flink view's columns
     */
    public record Translated(String query, List<String> columns, ResolvedCatalogView view) {}

    /** Followed by a view's name. {@code weir.keep_views_in_use} compares its value with the view's new query. */
    private static final String VIEW_SETTING = "weir.view.";

    private static final String SETTING = "weir.temporary-tables";
    private static final ObjectMapper JSON = new ObjectMapper();

    private TableCopies() {}

    /** A job's settings, carrying just these tables. */
    public static Map<String, String> addTo(
            Map<String, String> settings,
            Map<ObjectIdentifier, CatalogBaseTable> temporary,
            Map<TableName, Translated> views) {
        Map<String, String> all = removeFrom(settings);
        Map<ObjectIdentifier, CatalogBaseTable> tables = new LinkedHashMap<>(temporary);
        views.forEach((name, view) -> {
            tables.put(Names.inFlink(name), view.view());
            all.put(settingOf(Names.inFlink(name)), view.query());
        });
        if (!tables.isEmpty()) {
            List<Copy> copies = tables.entrySet().stream()
                    .map(table -> new Copy(
                            table.getKey().toList(),
                            table.getValue() instanceof ResolvedCatalogView view
                                    ? Definition.of(view)
                                    : Definition.of((ResolvedCatalogTable) table.getValue())))
                    .toList();
            all.put(SETTING, JSON.valueToTree(copies).toString());
        }
        return all;
    }

    /** Just Flink's settings. The tables may hold secrets, and a cluster shows its jobs' settings. */
    public static Map<String, String> removeFrom(Map<String, String> settings) {
        Map<String, String> flink = new HashMap<>(settings);
        flink.keySet().removeIf(key -> key.equals(SETTING) || key.startsWith(VIEW_SETTING));
        return flink;
    }

    /** Whether the copy is of a PostgreSQL view. */
    public static boolean isTranslated(Copy table, Map<String, String> settings) {
        return settings.containsKey(settingOf(table.name()));
    }

    private static String settingOf(ObjectIdentifier view) {
        return VIEW_SETTING + view.getDatabaseName() + "." + view.getObjectName();
    }

    public static List<Copy> in(Map<String, String> settings) {
        try {
            return List.of(JSON.readValue(settings.getOrDefault(SETTING, "[]"), Copy[].class));
        } catch (JsonProcessingException e) {
            throw new WeirException(ErrorCode.DATA_LOST, "The job's copy of its temporary tables is damaged.");
        }
    }
}
