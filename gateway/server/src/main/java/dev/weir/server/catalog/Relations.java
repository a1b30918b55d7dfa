package dev.weir.server.catalog;

import dev.weir.engine.pgtype.TypedColumn;
import dev.weir.engine.postgres.TableName;
import dev.weir.server.catalog.Relation.Reading;
import dev.weir.server.sql.FlinkNames.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.EnumUtils;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.jspecify.annotations.Nullable;

/** Looks up PostgreSQL's schemas and relations as one role sees them. */
public record Relations(Store store, long role) {

    /** The Flink type of a materialized table's rows is in {@code j.columns}. */
    private static final String IN_SCHEMA = """
            FROM (SELECT ?::oid) AS me (role), pg_class c
            JOIN pg_namespace n ON n.oid = c.relnamespace
            LEFT JOIN weir.definitions d ON d.relation = c.oid
            LEFT JOIN weir.jobs j
                ON j.published AND j.kind = 'table' AND j.schema_name = n.nspname::text COLLATE "default"
                    AND j.table_name = c.relname::text COLLATE "default",
            coalesce(d.kind, CASE WHEN j.columns IS NOT NULL THEN 'MATERIALIZED_TABLE' END) AS k (kind)
            WHERE n.nspname = ? AND c.relkind IN ('r', 'p', 'v', 'm', 'f') AND c.relpersistence <> 't'
            """;

    /** The relation with exactly this name, or else the one that PostgreSQL would find if it were unquoted. */
    public Optional<Relation> find(String schema, String name) {
        return store.first(
                """
                SELECT c.oid, c.relname, k.kind, d.definition, j.columns, pg_has_role(role, c.relowner, 'USAGE') AS owned,
                       has_schema_privilege(role, n.oid, 'USAGE') AS usable,
                       has_schema_privilege(n.oid, 'USAGE') AS reachable,
                       has_table_privilege(role, c.oid, 'SELECT') AS all_columns,
                       has_any_column_privilege(role, c.oid, 'SELECT') AS some_columns,
                       has_table_privilege(role, c.oid, 'INSERT') AS insertable
                """ + IN_SCHEMA + "AND c.relname::text IN (?, ?) AND c.relname IN (?::name, ?::name)"
                        + " ORDER BY c.relname::text <> ?",
                row -> relation(schema, row),
                role,
                schema,
                name,
                Names.fold(name),
                name,
                Names.fold(name),
                name);
    }

    private Relation relation(String schema, ResultSet row) throws SQLException {
        boolean usable = row.getBoolean("usable");
        if (usable && !row.getBoolean("reachable")) {
            reach(schema, "USAGE");
        }
        String definition = row.getString("definition");
        String columns = row.getString("columns");
        Reading reading = Reading.NONE;
        if (usable && row.getBoolean("some_columns")) {
            reading = row.getBoolean("all_columns") ? Reading.ALL_COLUMNS : Reading.SOME_COLUMNS;
        }
        return new Relation(
                row.getLong("oid"),
                new TableName(schema, row.getString("relname")),
                EnumUtils.getEnum(Kind.class, row.getString("kind")),
                definition == null ? null : Definition.fromJson(definition),
                columns == null
                        ? List.of()
                        : LogicalTypeChecks.getFieldNames(
                                LogicalTypeParser.parse(columns, getClass().getClassLoader())),
                usable && row.getBoolean("owned"),
                reading,
                usable && row.getBoolean("insertable"));
    }

    /**
     * Those on which the role has some privilege, as in {@code information_schema}.
     *
     * @param kind null for all
     */
    List<String> list(String schema, @Nullable Kind kind) {
        return store.list(
                "SELECT c.relname " + IN_SCHEMA + """
                AND has_schema_privilege(role, n.oid, 'USAGE') AND has_any_column_privilege(role, c.oid, 'SELECT, INSERT')
                AND k.kind IS NOT DISTINCT FROM coalesce(?, k.kind) ORDER BY 1""",
                row -> row.getString(1),
                role,
                schema,
                kind == null ? null : kind.name());
    }

    /** Just those that the role may read. */
    List<TypedColumn> columns(Relation relation) {
        return store.list(
                TypedColumn.QUERY + "AND has_column_privilege(?::oid, attrelid, attnum, 'SELECT') ORDER BY attnum",
                TypedColumn::read,
                relation.oid(),
                role);
    }

    /** Weir works in a schema with the privileges that it has from the role, so it must have become a member. */
    void reach(String schema, String privilege) {
        store.list(
                "SELECT weir.join_role(?::oid) FROM pg_namespace WHERE nspname = ? AND NOT has_schema_privilege(oid, ?)",
                row -> true,
                role,
                schema,
                privilege);
    }

    /** Each schema that the role may use, and whether it may create there. */
    public Map<String, Boolean> schemas() {
        return store.map("""
                        SELECT nspname, has_schema_privilege(role, oid, 'CREATE')
                        FROM pg_namespace, (SELECT ?::oid) AS me (role)
                        WHERE has_schema_privilege(role, oid, 'USAGE') AND nspname !~ '^pg_(toast|temp)'""", row -> row.getString(1), row -> row.getBoolean(2), role);
    }
}
