package dev.weir.engine.postgres;

import java.io.Serializable;

/** A PostgreSQL relation, spelled as in its catalog. */
public record TableName(String schema, String name) implements Serializable {
    public String sql() {
        return SqlText.identifier(schema) + "." + SqlText.identifier(name);
    }

    /** The name as messages and the {@code weir} views show it. */
    @Override
    public String toString() {
        return schema.equals("public") ? name : schema + "." + name;
    }
}
