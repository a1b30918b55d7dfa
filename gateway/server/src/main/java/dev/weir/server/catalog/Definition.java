package dev.weir.server.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.Map;
import org.apache.flink.table.catalog.CatalogPropertiesUtil;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedCatalogView;
import org.apache.flink.table.expressions.DefaultSqlFactory;

/**
 * What Flink knows about a relation that PostgreSQL does not, as it is stored.
 *
 * @param schema in Flink's own property form. Options are kept apart, since that form drops some of them.
 * @param query the expanded query of a view; else empty
 */
public record Definition(int version, Map<String, String> schema, Map<String, String> options, String query) {
    private static final int VERSION = 1;
    private static final ObjectMapper JSON = new ObjectMapper();

    public static Definition of(ResolvedCatalogTable table) {
        return new Definition(
                VERSION,
                CatalogPropertiesUtil.serializeCatalogTable(table.copy(Map.of()), DefaultSqlFactory.INSTANCE),
                table.getOptions(),
                "");
    }

    public static Definition of(ResolvedCatalogView view) {
        return new Definition(
                VERSION,
                CatalogPropertiesUtil.serializeCatalogView(view, DefaultSqlFactory.INSTANCE),
                Map.of(),
                view.getExpandedQuery());
    }

    CatalogTable toTable() {
        return CatalogPropertiesUtil.deserializeCatalogTable(schema).copy(options);
    }

    CatalogView toView() {
        CatalogTable table = toTable();
        return CatalogView.of(table.getUnresolvedSchema(), table.getComment(), query, query, Map.of());
    }

    /** The query and the expressions, where it names other tables and functions. */
    public String sql() {
        return schema.entrySet().stream()
                .filter(property -> property.getKey().endsWith(".expr"))
                .map(Map.Entry::getValue)
                .reduce(query, (left, right) -> left + "\n" + right);
    }

    String toJson() {
        return JSON.valueToTree(this).toString();
    }

    public static Definition fromJson(String json) {
        try {
            if (JSON.readTree(json).path("version").asInt() > VERSION) {
                throw new WeirException(ErrorCode.NOT_SUPPORTED, "A newer Weir declared this table.");
            }
            return JSON.readValue(json, Definition.class);
        } catch (JsonProcessingException e) {
            // The parser's message would quote the options.
            throw new WeirException(ErrorCode.DATA_LOST, "This table's row in weir.definitions is damaged.");
        }
    }
}
