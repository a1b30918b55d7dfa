package dev.weir.server.view;

import dev.weir.engine.postgres.TableName;
import dev.weir.server.catalog.Store;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A view that PostgreSQL holds, with a stream or something else of Flink's beneath it.
 *
 * @param query as PostgreSQL prints it: every name quoted, and every operation in parentheses
 * @param tree PostgreSQL's parsed form, which alone says which of the operators and functions of one name are meant
 */
public record PostgresView(String query, String tree, boolean hasRowSecurity, TextRules text) {
    /**
     * How the database's locale treats text.
     *
     * @param sortsByBytes as Flink does
     * @param upper what it makes of {@code iéß}
     */
    record TextRules(boolean sortsByBytes, String upper) {}

    /**
     * @param hidden the stream's generated columns that the view passes on, which Flink does not have
     */
    public record Translation(String sql, Set<String> hidden) {}

    private static final String QUERY = """
            WITH RECURSIVE beneath (relation) AS (
                SELECT ?::oid
                UNION SELECT d.refobjid FROM beneath
                JOIN pg_class v ON v.oid = relation AND v.relkind = 'v'
                JOIN pg_rewrite r ON r.ev_class = v.oid AND r.ev_type = '1'
                JOIN pg_depend d ON (d.classid, d.objid, d.refclassid) = (r.tableoid, r.oid, v.tableoid))
            SELECT weir.view_query(ev_class), ev_action::text,
                   EXISTS (SELECT FROM beneath JOIN pg_class ON oid = relation WHERE relrowsecurity),
                   'B' < 'a' AND 'z' < 'é', upper('iéß')
            FROM pg_rewrite WHERE ev_class = ?::oid AND ev_type = '1'
              AND EXISTS (SELECT FROM beneath b JOIN weir.definitions d ON d.relation = b.relation)
            """;

    /** Empty unless the relation is such a view. */
    public static Optional<PostgresView> find(Store store, long oid) {
        return store.first(
                QUERY,
                row -> new PostgresView(
                        row.getString(1),
                        row.getString(2),
                        row.getBoolean(3),
                        new TextRules(row.getBoolean(4), row.getString(5))),
                oid,
                oid);
    }

    /**
     * The same query in Flink's SQL. Fails, naming the part at fault, unless every part means the same there.
     *
     * @param relations gives Flink's SQL for a table or view that it reads, with the columns that PostgreSQL sees
     */
    public Translation translate(Store store, Function<TableName, String> relations) {
        if (hasRowSecurity) {
            // The policies for the view's owner would apply in PostgreSQL, and those for the reader in Flink.
            throw Untranslatable.part("a table with row security");
        }
        return new QueryTranslator(new ViewText(query, 0), Operations.checked(store, this), text, relations)
                .translate();
    }
}
