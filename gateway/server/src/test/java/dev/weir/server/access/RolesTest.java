package dev.weir.server.access;

import static dev.weir.server.access.Installation.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.endpoint.console.ConsoleClient;
import dev.weir.server.endpoint.rest.RestCalls;
import dev.weir.server.postgres.Database;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** Roles are renamed, locked out and dropped while their jobs and sessions go on. */
class RolesTest extends InstallationFixture {
    @Test
    void aJobAndASessionKeepTheirRoleThroughARename() throws Exception {
        ann("CREATE TABLE s " + STREAM + """
                ; CREATE TABLE shops (k text, v text); INSERT INTO shops VALUES ('a', 'Hue');
                CREATE MATERIALIZED TABLE t AS SELECT s.k, v FROM s JOIN shops ON s.k = shops.k""");
        String count = insert("a") + "CALL weir.flush('t'); SELECT count(*) FROM t";
        try (Endpoint.Session session = Endpoint.POSTGRES.open(at.weir(), "ann", PASSWORD)) {
            session.run("CREATE TEMPORARY VIEW mine AS SELECT `v` FROM shops");
            // The old name passes to a role that may read nothing.
            at.administer("ALTER ROLE ann RENAME TO anna; ALTER ROLE bob RENAME TO ann");
            assertThat(at.as("anna", count)).isEqualTo("1");
            assertThat(session.run("SELECT * FROM mine")).containsExactly("Hue");
        }
        assertThat(at.as("anna", "ALTER MATERIALIZED TABLE t SUSPEND; ALTER MATERIALIZED TABLE t RESUME;" + count))
                .isEqualTo("2");
        assertThat(weir("SELECT owner FROM weir.status")).isEqualTo("anna");
        assertThatThrownBy(() -> ann("ALTER MATERIALIZED TABLE t SUSPEND")).hasMessageContaining("only its owner");
    }

    @Test
    void aSessionOverHttpEndsWithItsRolesLogin() throws Exception {
        Map<String, String> undoings = Map.of(
                "ALTER ROLE ann PASSWORD 'other'",
                "ALTER ROLE ann PASSWORD '" + PASSWORD + "'",
                "ALTER ROLE ann NOLOGIN",
                "ALTER ROLE ann LOGIN",
                "ALTER ROLE ann VALID UNTIL '2001-01-01'",
                "ALTER ROLE ann VALID UNTIL 'infinity'",
                "ALTER ROLE ann RENAME TO anna",
                "ALTER ROLE anna RENAME TO ann",
                "REVOKE CONNECT ON DATABASE " + at.role() + " FROM PUBLIC",
                "GRANT CONNECT ON DATABASE " + at.role() + " TO PUBLIC");
        for (Endpoint endpoint : List.of(Endpoint.REST, Endpoint.CONSOLE)) {
            for (Map.Entry<String, String> change : undoings.entrySet()) {
                try (Endpoint.Session session = endpoint.open(at.weir(), "ann", PASSWORD)) {
                    assertThat(session.run("SELECT 1")).containsExactly("1");
                    at.administer(change.getKey());
                    try {
                        assertThatThrownBy(() -> session.run("ALTER ROLE CURRENT_USER PASSWORD 'mine'"))
                                .as("%s on %s", change.getKey(), endpoint)
                                .hasMessageContaining("no longer accepts");
                    } finally {
                        at.administer(change.getValue());
                    }
                    assertThatThrownBy(() -> session.run("SELECT 1"))
                            .hasMessageMatching("(?s).*(has ended|no such session).*");
                }
            }
        }
    }

    @Test
    void pollsEndTooButNotForAConnectionLimit() throws Exception {
        ConsoleClient console = ConsoleClient.anonymous(at.weir().httpPort()).signIn("ann", PASSWORD);
        try (RestCalls rest = new RestCalls(at.weir().restPort(), "ann", PASSWORD).open(Map.of())) {
            at.administer("ALTER ROLE ann CONNECTION LIMIT 1");
            assertThat(rest.run("SELECT 1")).containsExactly("[1]");
            assertThat(console.get("/api/tables").statusCode()).isEqualTo(200);

            at.administer("ALTER ROLE ann PASSWORD 'other'");
            Awaitility.await()
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> console.get("/api/tables").statusCode() == 401);
            Awaitility.await()
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> rest.send("GET", rest.session(), null).status() == 401);
        }
    }

    @Test
    void aRoleCanBeDroppedOnceItsTablesAreGone() {
        ann("CREATE TABLE s " + STREAM + ";" + insert("a") + """
                CREATE MATERIALIZED TABLE t AS SELECT k FROM s; CALL weir.flush('t');
                DROP MATERIALIZED TABLE t; DROP TABLE s""");
        at.administer("DROP ROLE ann");

        weir("CREATE VIEW seen AS SELECT 1 AS n; GRANT SELECT ON seen TO bob");
        assertThat(bob("SELECT `n` FROM seen")).isEqualTo("1");
        weir("DROP VIEW seen");
        // A query is cleared away in the background.
        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .untilAsserted(() -> at.administer("DROP ROLE bob"));
        assertThat(weir("SELECT count(*) FROM pg_proc WHERE pronamespace = 'weir_deputies'::regnamespace"))
                .isEqualTo("0");
    }

    @Test
    void aRoleWorksInASchemaOfItsOwnFromItsFirstStatement() {
        at.administer("CREATE SCHEMA hers AUTHORIZATION ann; CREATE SCHEMA his AUTHORIZATION bob");
        assertThat(ann("CREATE TABLE hers.plain AS SELECT 1 AS n; SELECT `n` FROM hers.plain"))
                .isEqualTo("1");
        assertThat(bob("CREATE TABLE his.s " + STREAM + "; SELECT COUNT(*) FROM `his`.s"))
                .isEqualTo("0");
    }

    @Test
    void aFirstStartWithoutPrivilegesSaysWhatToGrant() {
        at.administer("CREATE ROLE weir_second LOGIN PASSWORD '" + PASSWORD + "'");
        at.administer("CREATE DATABASE second OWNER weir_second");
        PostgresAddress second = new PostgresAddress(
                at.weir().database().address().url().replace("/" + at.role(), "/second"), "weir_second", PASSWORD);
        assertThatThrownBy(() -> Database.open(second))
                .isInstanceOfSatisfying(
                        WeirException.class, e -> assertThat(e.hint()).contains("GRANT weir_admin"));
        at.administer("GRANT weir_admin TO weir_second");
        Database.open(second).close();
    }

    @Test
    void aRoleThatWeirCannotActForIsToldWhatToAskFor() {
        assumeTrue(at == Installation.ORDINARY_ROLE);
        at.administer("""
                CREATE ROLE eve LOGIN PASSWORD '%s' IN ROLE weir_analyst;
                CREATE TABLE plain AS SELECT 1 AS n; ALTER TABLE plain OWNER TO eve; GRANT SELECT ON plain TO PUBLIC""".formatted(PASSWORD));
        try {
            for (String statement : List.of(
                    "CREATE TABLE s " + STREAM,
                    "SELECT `n` FROM plain",
                    "CREATE MATERIALIZED TABLE t AS SELECT n FROM plain")) {
                assertThatThrownBy(() -> at.as("eve", statement)).hasStackTraceContaining("GRANT eve TO " + at.role());
            }
            assertThat(ann("SELECT `n` FROM plain")).isEqualTo("1");
            assertThatThrownBy(() -> weir("SELECT `n` FROM plain")).hasMessageContaining("would let eve run code");

            at.administer("GRANT eve TO " + at.role());
            assertThat(at.as("eve", "CREATE MATERIALIZED TABLE t AS SELECT n FROM plain; TABLE t"))
                    .isEqualTo("1");
            assertThat(weir("SELECT `n` FROM plain")).isEqualTo("1");
        } finally {
            at.administer("GRANT eve TO " + at.role() + " WITH ADMIN OPTION");
        }
    }
}
