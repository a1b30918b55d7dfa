package dev.weir.server.access;

import static dev.weir.server.access.Installation.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.server.endpoint.rest.RestCalls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every way in which Weir creates, replaces or reads a relation follows PostgreSQL's grants, on every endpoint. */
class GrantsTest extends InstallationFixture {
    private static final String GRANTS = """
            SELECT string_agg(concat_ws(' ', relowner::regrole, grantee::regrole, privilege_type, is_grantable), '; '
                              ORDER BY grantee, privilege_type)
            FROM pg_class, aclexplode(relacl) WHERE oid = '%s'::regclass""";

    private static final String OPEN_TO_BI = """
            SELECT c.oid::regclass::text AS name FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
            WHERE nspname ~ '^(weir|public)' AND to_regrole('weir_bi') IN (SELECT grantee FROM aclexplode(relacl))
              AND (reloptions IS DISTINCT FROM '{security_barrier=true}'
                   OR has_table_privilege('weir_bi', c.oid, 'INSERT, UPDATE, DELETE, TRIGGER'))
            UNION ALL SELECT nspname FROM pg_namespace WHERE nspname ~ '^weir' AND has_schema_privilege('weir_bi', oid, 'CREATE')
            UNION ALL SELECT proname FROM pg_proc WHERE prosecdef AND has_function_privilege('weir_bi', oid, 'EXECUTE')""";

    private static final String SHOPS = """
            CREATE TABLE shops (k text, tenant text, rent int);
            INSERT INTO shops VALUES ('a', 'bob', 10), ('b', 'eve', 20);
            ALTER TABLE shops ENABLE ROW LEVEL SECURITY;
            CREATE POLICY own ON shops USING (tenant = current_user);
            CREATE TABLE staff (k text, name text, salary int);
            INSERT INTO staff VALUES ('a', 'bob', 10);
            GRANT SELECT (k, tenant) ON shops TO bob;
            GRANT SELECT (k, name) ON staff TO bob""";

    @TempDir
    Path folder;

    @Test
    void weirsOwnRelationsAreClosedWhateverItsDefaultPrivileges() {
        assertThat(weir(OPEN_TO_BI)).isEmpty();
        for (String secrets : List.of("definitions", "jobs", "visible_jobs", "job_late_rows", "schema_history")) {
            assertThatThrownBy(() -> at.as("weir_bi", "TABLE weir." + secrets))
                    .hasMessageContaining("permission denied");
        }
        assertThat(at.as("weir_bi", "SELECT count(*) FROM weir.status")).isEqualTo("0");
        // The view is read while the query's own work table exists.
        assertThat(ann("CREATE VIEW open AS " + OPEN_TO_BI + "; SELECT COUNT(*) FROM `open`"))
                .isEqualTo("0");
    }

    @ParameterizedTest
    @EnumSource(Endpoint.class)
    void whatIsCreatedGetsOnlyItsCreatorsDefaultPrivileges(Endpoint endpoint) throws Exception {
        weir("GRANT weir_admin TO ann");
        ann("""
                ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO bob WITH GRANT OPTION;
                ALTER DEFAULT PRIVILEGES REVOKE REFERENCES ON TABLES FROM ann;
                ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT INSERT ON TABLES TO bob;
                CREATE TABLE plain (k text); INSERT INTO plain VALUES ('a')""");
        Map<String, String> creations = new LinkedHashMap<>();
        creations.put("s", "CREATE TABLE s " + STREAM);
        creations.put("sink", "CREATE TABLE sink (k STRING) WITH ('connector' = 'blackhole')");
        creations.put("seen", "CREATE VIEW seen AS SELECT `k` FROM s");
        creations.put("copied", "CREATE TABLE copied AS SELECT `k` FROM plain");
        creations.put("once", "CREATE MATERIALIZED TABLE once AS SELECT k FROM plain");
        creations.put("t", "CREATE MATERIALIZED TABLE t AS SELECT k FROM s");
        try (Endpoint.Session ann = endpoint.open(at.weir(), "ann", PASSWORD)) {
            for (Map.Entry<String, String> creation : creations.entrySet()) {
                ann.run(creation.getValue());
                assertThat(ann(GRANTS.formatted(creation.getKey())))
                        .as(creation.getValue())
                        .isEqualTo(ann(GRANTS.formatted("plain")));
            }

            ann("REVOKE ALL ON once FROM bob; GRANT SELECT (k) ON once TO bob");
            for (String change : List.of("REFRESH", "AS SELECT k FROM plain", "AS SELECT k, 1 AS n FROM plain")) {
                ann.run("ALTER MATERIALIZED TABLE once " + change);
                assertThat(bob("SELECT k, has_table_privilege('once', 'SELECT') FROM once"))
                        .as(change)
                        .isEqualTo("a,f");
            }
        }
        assertThat(weir(OPEN_TO_BI)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Endpoint.class)
    void eachReadSeesOnlyGrantedColumnsAndRowsUntilTheyAreRevoked(Endpoint endpoint) throws Exception {
        ann(SHOPS);
        bob("CREATE TABLE s " + STREAM + ";" + insert("a", "b") + "CREATE TABLE loaded (k text, v text)");
        try (Endpoint.Session bob = endpoint.open(at.weir(), "bob", PASSWORD)) {
            assertThat(bob.run("SELECT * FROM `shops`")).containsExactly("a,bob");
            assertThat(bob.run("SELECT * FROM `staff`")).containsExactly("a,bob");
            bob.run("CREATE VIEW seen AS SELECT * FROM `shops`");
            bob.run("CREATE TABLE copied AS SELECT * FROM `shops`");
            bob.run("INSERT INTO loaded SELECT * FROM `shops`");
            bob.run("CREATE MATERIALIZED TABLE once AS SELECT * FROM seen");
            bob.run("ALTER MATERIALIZED TABLE once REFRESH");
            bob.run(
                    "CREATE MATERIALIZED TABLE t AS SELECT s.k, tenant FROM s JOIN shops ON s.k = shops.k JOIN staff ON s.k = staff.k");
            bob.run("CALL weir.flush('t')");
            for (String table : List.of("copied", "loaded", "once", "t")) {
                assertThat(bob.run("SELECT * FROM " + table)).as(table).containsExactly("a,bob");
            }
            assertThatThrownBy(() -> bob.run("SELECT `salary` FROM staff")).hasMessageContaining("salary");

            ann("REVOKE SELECT (k) ON staff FROM bob");
            bob(insert("a"));
            awaitFailure("t", "permission denied for table staff");

            ann("REVOKE ALL ON shops FROM bob");
            for (String read : List.of(
                    "SELECT * FROM `shops`",
                    "SELECT * FROM seen",
                    "CREATE TABLE again AS SELECT * FROM `shops`",
                    "INSERT INTO loaded SELECT * FROM `shops`",
                    "CREATE MATERIALIZED TABLE again AS SELECT * FROM shops",
                    "ALTER MATERIALIZED TABLE once REFRESH",
                    "ALTER MATERIALIZED TABLE once AS SELECT * FROM shops",
                    "ALTER MATERIALIZED TABLE t RESUME")) {
                assertThatThrownBy(() -> bob.run(read))
                        .as(read)
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                e -> assertThat(e.getSQLState()).isEqualTo("42501"));
            }
        }
    }

    @Test
    void aPolicyOrViewThatAsksForTheSessionsUserIsRefused() {
        ann(SHOPS + """
            ; CREATE VIEW who AS SELECT session_user::text AS k; GRANT SELECT ON who TO bob;
            CREATE FUNCTION caller() RETURNS name LANGUAGE sql AS $$ SELECT session_user $$;
            CREATE FUNCTION is_ann() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN RETURN pg_has_role(Caller(), 'ann', 'MEMBER'); END $$;
            CREATE POLICY other ON shops TO ann USING (is_ann())""");
        assertThat(bob("SELECT `k` FROM shops")).isEqualTo("a");
        ann("ALTER POLICY other ON shops TO PUBLIC");
        for (String relation : List.of("shops", "who")) {
            assertThatThrownBy(() -> bob("SELECT `k` FROM " + relation))
                    .hasMessageContaining("depends on session_user");
        }
    }

    @Test
    void noJobGoesOnOverAViewThatWasReplaced() {
        ann("CREATE TABLE s " + STREAM + "; CREATE VIEW some_rows AS SELECT k FROM s WHERE k = 'a';"
                + "CREATE MATERIALIZED TABLE t AS SELECT k FROM some_rows");
        // Another spelling of the same query, as after an upgrade of PostgreSQL, is no change.
        assertThat(weir("""
            UPDATE weir.jobs SET views_spelled_by = '140000', settings = settings || jsonb_build_object('weir.view.public.some_rows', $$SELECT k FROM public.s WHERE k = 'a'$$);
            SELECT weir.replaced_view(id) IS NULL FROM weir.jobs WHERE name = 't'""")).isEqualTo("t");
        String replace = "CREATE OR REPLACE VIEW some_rows AS SELECT k FROM s";
        if (at == Installation.SUPERUSER) {
            assertThatThrownBy(() -> ann(replace)).hasMessageContaining("in use by the job");
        } else {
            ann(replace);
            awaitFailure("t", "has been replaced");
            assertThat(ann(insert("b") + "ALTER MATERIALIZED TABLE t AS SELECT k FROM some_rows; TABLE t"))
                    .isEqualTo("b");
        }
    }

    @Test
    void aRevokeStopsWhateverIsRunningAndAGrantLetsItGoOn() throws Exception {
        write("1.csv", "a");
        String followed = STREAM + " WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '" + folder
                + "', 'source.monitor-interval' = '100 ms')";
        weir("""
                CREATE SCHEMA far; CREATE TABLE far.s %1$s; CREATE TABLE files %1$s; CREATE TABLE kept %1$s;
                CREATE TABLE s %2$s; CREATE VIEW seen AS SELECT k FROM kept;
                CREATE TABLE beneath %2$s; CREATE VIEW plain AS SELECT k FROM beneath;
                CREATE TABLE sink (k STRING) WITH ('connector' = 'blackhole');
                GRANT USAGE ON SCHEMA far TO ann; GRANT SELECT ON far.s, files, kept, s, seen, beneath, plain TO ann;
                GRANT INSERT ON sink TO ann""".formatted(followed, STREAM));
        ann("""
                CREATE MATERIALIZED TABLE of_files AS SELECT k FROM files;
                CREATE MATERIALIZED TABLE of_stored AS SELECT k FROM s;
                CREATE MATERIALIZED TABLE of_view AS SELECT k FROM seen;
                CREATE MATERIALIZED TABLE of_plain_view AS SELECT k FROM plain;
                CREATE MATERIALIZED TABLE of_schema AS SELECT k FROM far.s;
                INSERT INTO sink SELECT k FROM kept;
                CALL weir.flush('of_files')""");
        try (RestCalls rest = new RestCalls(at.weir().restPort(), "ann", PASSWORD).open(Map.of())) {
            String streaming = rest.submit("SELECT k FROM files", Map.of());
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> rest.send("GET", streaming + "/status", null)
                            .body()
                            .path("status")
                            .asText()
                            .equals("FINISHED"));

            weir(
                    "REVOKE SELECT ON files, s, seen, plain FROM ann; REVOKE INSERT ON sink FROM ann; REVOKE USAGE ON SCHEMA far FROM ann");
            awaitFailure("of_files", "no longer has SELECT on \"files\"");
            awaitFailure("of_stored", "permission denied");
            awaitFailure("of_view", "no longer has SELECT on \"seen\"");
            awaitFailure("of_plain_view", "no longer has SELECT on \"plain\"");
            awaitFailure("of_schema", "no longer has SELECT on \"far.s\"");
            awaitFailure("sink", "no longer has INSERT on \"sink\"");

            // A streaming query asks as rows come, and at most every two seconds.
            Thread.sleep(NeededGrants.CHECK_INTERVAL.toMillis());
            write("2.csv", "b");
            assertThatThrownBy(() -> rest.fetch(streaming, 2)).hasMessageContaining("no longer has SELECT");
        }
        assertThat(ann("TABLE of_files")).isEqualTo("a");

        weir("GRANT SELECT ON files TO ann");
        assertThat(
                        ann(
                                "ALTER MATERIALIZED TABLE of_files RESUME; CALL weir.flush('of_files'); TABLE of_files ORDER BY 1"))
                .isEqualTo("a\nb");
    }

    @Test
    void rowsSetAsideAreShownOnlyToThoseWhoCouldReadThemAtTheSource() {
        weir("""
                CREATE SCHEMA far; GRANT USAGE, CREATE ON SCHEMA far TO ann;
                CREATE TABLE remote (k STRING, v STRING)
                WITH ('connector' = 'jdbc', 'url' = '%s', 'table-name' = 'public.codes', 'username' = '%s', 'password' = '%s');
                CREATE TABLE codes AS SELECT 'ann' AS k, 'secret' AS v;
                GRANT SELECT ON remote TO ann""".formatted(at.weir().database().address().url(), at.role(), PASSWORD));
        ann("""
                CREATE TABLE far.s %s; INSERT INTO far.s VALUES ('x', '2026-03-02');
                CREATE VIEW mine AS SELECT current_user::text AS k;
                GRANT SELECT ON far.s, mine TO bob;
                CREATE TABLE s %1$s; INSERT INTO s VALUES ('ann', '2026-03-02'); GRANT SELECT ON s TO bob;
                CREATE MATERIALIZED TABLE t AS SELECT CAST(k AS INT) AS n FROM far.s;
                CREATE MATERIALIZED TABLE u AS SELECT CAST(mine.k || s.k AS INT) AS n FROM s JOIN mine ON s.k = mine.k;
                CREATE MATERIALIZED TABLE v AS SELECT CAST(r.v || e.k AS INT) AS n
                FROM (SELECT k, PROCTIME() AS p FROM s) e JOIN remote FOR SYSTEM_TIME AS OF e.p r ON e.k = r.k;
                CALL weir.flush('t'); CALL weir.flush('u'); CALL weir.flush('v')""".formatted(STREAM));
        String shown = "SELECT string_agg(name, ' ' ORDER BY name) FROM weir.rejected_rows";
        assertThat(ann(shown)).isEqualTo("t u v");
        assertThat(bob(shown)).isEmpty();
        weir("GRANT USAGE ON SCHEMA far TO bob; GRANT SELECT ON remote TO bob");
        assertThat(bob(shown)).isEqualTo("t v");
    }

    @Test
    void anErrorIsShownOnlyToThoseWhoCouldReadTheValuesThatItQuotes() {
        ann("CREATE TABLE s " + STREAM + """
                ; CREATE MATERIALIZED TABLE t AS SELECT k FROM s; GRANT SELECT ON t TO bob;
                CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'not %', NEW.k; END $$;
                CREATE TRIGGER refuse BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION refuse();""" + insert("secret"));
        awaitFailure("t", "not secret");
        assertThat(bob("SELECT * FROM weir.status")).contains("owner can see").doesNotContain("secret");
        ann("GRANT SELECT ON s TO bob");
        assertThat(bob("SELECT error FROM weir.status")).contains("not secret");
    }

    private void write(String file, String key) throws IOException {
        Files.writeString(folder.resolve(file), key + ",2026-03-02 00:00:01\n");
    }
}
