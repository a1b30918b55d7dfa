package dev.weir.server.sql;

import java.util.Map;

/** A small catalog for routing. */
final class SomeNames implements FlinkNames {
    private static final Map<String, Map<String, Kind>> RELATIONS = Map.of(
            "clicks", Map.of("public", Kind.CONNECTOR_TABLE),
            "recent", Map.of("public", Kind.VIEW),
            "txns", Map.of("public", Kind.STORED_STREAM),
            "branch_5m", Map.of("public", Kind.MATERIALIZED_TABLE),
            "orders", Map.of("shop", Kind.CONNECTOR_TABLE));

    @Override
    public Map<String, Kind> relationsNamed(String name) {
        return RELATIONS.getOrDefault(name, Map.of());
    }

    @Override
    public boolean isFunction(String schema, String name) {
        return name.equals("haversine");
    }

    @Override
    public void refresh() {}
}
