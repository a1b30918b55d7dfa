package dev.weir.server.endpoint.pgwire;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Who PostgreSQL says that a session is, and where it looks for names.
 *
 * @param roleOid stays the same when the role is renamed
 * @param temporaryTables its temporary relations in PostgreSQL, which hide all others of their names
 * @param wasReset whether {@code RESET ALL} or {@code DISCARD ALL} has run since it was last {@link #mark}ed
 */
record Identity(String roleOid, String role, String schema, Set<String> temporaryTables, boolean wasReset) {
    private static final String MARK = "weir.flink_session";
    private static final String QUERY = """
            SELECT '%%s', %s, %s, pg_catalog.current_setting('%s', true),
                   CASE WHEN pg_catalog.pg_my_temp_schema() OPERATOR(pg_catalog.<>) 0 THEN (
                       SELECT pg_catalog.string_agg(%s, ',') FROM pg_catalog.pg_class
                       WHERE relnamespace OPERATOR(pg_catalog.=) pg_catalog.pg_my_temp_schema()) END,
                   (SELECT oid FROM pg_catalog.pg_roles WHERE rolname OPERATOR(pg_catalog.=) current_user)""".formatted(
                    HexText.encode("current_user"), HexText.encode("current_schema"), MARK, HexText.encode("relname"));

    /** Leaves the session's transaction as it is. */
    static Identity ask(Dialogue dialogue) {
        String nonce = UUID.randomUUID().toString();
        return read(dialogue.row(QUERY.formatted(nonce)), nonce);
    }

    /** Where a session that is in no transaction would be after these statements; empty if one of them would fail. */
    static Optional<Identity> after(List<String> statements, Dialogue dialogue) {
        String nonce = UUID.randomUUID().toString();
        List<String> all = new ArrayList<>(statements);
        all.add(QUERY.formatted(nonce));
        return dialogue.dryRun(all).map(row -> read(row, nonce));
    }

    /** Sets a parameter of Weir's own, which PostgreSQL then resets together with the client's. */
    static void mark(Dialogue dialogue) {
        dialogue.row("SELECT pg_catalog.set_config('" + MARK + "', 'on', false)");
    }

    /** The nonce proves that the row answers this query, and is not one that the client arranged to have arrive. */
    private static Identity read(List<@Nullable String> row, String nonce) {
        if (row.size() != 6 || !nonce.equals(row.get(0))) {
            throw Dialogue.outOfStep();
        }
        String schema = row.get(2);

        return new Identity(
                Objects.requireNonNull(row.get(5)),
                HexText.decode(Objects.requireNonNull(row.get(1))),
                schema == null ? "public" : HexText.decode(schema),
                HexText.decodeAll(row.get(4)),
                !"on".equals(row.get(3)));
    }
}
