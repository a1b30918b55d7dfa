package dev.weir.server.sql;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that Flink's catalog holds. Every statement asks, so answers must come from memory. */
public interface FlinkNames {
    enum Kind {
        CONNECTOR_TABLE,
        VIEW,
        STORED_STREAM,
        MATERIALIZED_TABLE;

        /** Whether PostgreSQL can't read or write it. */
        public boolean isFlinkOnly() {
            return this == CONNECTOR_TABLE || this == VIEW;
        }
    }

    /** The relations with this lower-case name, by schema. */
    Map<String, Kind> relationsNamed(String name);

    /**
     * Whether this lower-case name is a function that only Flink has.
     *
     * @param schema where it is looked up; null tries every schema
     */
    boolean isFunction(@Nullable String schema, String name);

    /** Catches up with what PostgreSQL's own statements have made or dropped. This alone may block. */
    void refresh();
}
