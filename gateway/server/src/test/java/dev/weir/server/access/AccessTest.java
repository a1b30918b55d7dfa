package dev.weir.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.session.FunctionJar;
import dev.weir.server.testing.TestWeir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each action, by each kind of role, on each endpoint. */
class AccessTest {
    /** The admin is no superuser. All but the stranger are granted the tables. */
    enum Who {
        ADMIN,
        ANALYST,
        READER,
        STRANGER;

        String role() {
            return "access_" + name().toLowerCase(Locale.ROOT);
        }
    }

    /** @param undo what the superuser sends once it has been allowed */
    record Action(Set<Who> allowed, String refusal, String sql, String undo) {}

    private static final String DENIED = "42501";
    private static final String UNSUPPORTED = "0A000";
    private static final String PASSWORD = "open sesame";
    private static final String SECRET = "hunter2-secret";
    private static final Set<Who> ALL = EnumSet.allOf(Who.class);
    private static final Set<Who> GRANTED = EnumSet.of(Who.ADMIN, Who.ANALYST, Who.READER);
    private static final Set<Who> GRANTED_ANALYSTS = EnumSet.of(Who.ADMIN, Who.ANALYST);
    private static final Set<Who> ANALYSTS = EnumSet.of(Who.ADMIN, Who.ANALYST, Who.STRANGER);
    private static final Set<Who> ADMIN = EnumSet.of(Who.ADMIN);
    private static final Set<Who> NOBODY = EnumSet.noneOf(Who.class);
    private static final String STREAM = "(k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)";

    @TempDir
    static Path folder;

    private static TestWeir weir;
    private static String file;
    private static Path jar;

    @BeforeAll
    static void declare() throws Exception {
        weir = TestWeir.shared();
        Path rows = Files.writeString(folder.resolve("rows.csv"), "a,2026-03-02 00:00:01\nb,2026-03-02 00:00:02\n");
        file = "WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '" + rows + "')";
        jar = FunctionJar.build(folder);
        for (Who who : Who.values()) {
            weir.run("CREATE ROLE " + who.role() + " LOGIN PASSWORD '" + PASSWORD + "'");
        }
        weir.run("""
                GRANT weir_admin TO access_admin;
                GRANT weir_analyst TO access_analyst, access_stranger;
                CREATE ROLE access_granted ROLE access_admin, access_analyst, access_reader;
                CREATE SCHEMA access;
                GRANT USAGE, CREATE ON SCHEMA access TO PUBLIC;
                CREATE SCHEMA access_closed;
                GRANT USAGE ON SCHEMA access_closed TO PUBLIC;
                CREATE TABLE access.events %1$s %2$s;
                CREATE TABLE access.private %1$s %2$s;
                CREATE TABLE access.partly %1$s %2$s;
                CREATE TABLE access.sink (k STRING) WITH ('connector' = 'blackhole');
                CREATE TABLE access.remote (k STRING) WITH ('connector' = 'jdbc', 'url' = '%3$s', 'table-name' = 't',
                    'username' = 'access_reader', 'password' = '%4$s');
                CREATE VIEW access.events_view AS SELECT k FROM access.events;
                CREATE VIEW access.private_view AS SELECT k FROM access.private;
                CREATE MATERIALIZED TABLE access.counts AS SELECT k, COUNT(*) AS n FROM access.events GROUP BY k;
                CREATE TABLE access.shops (k text, city text, rent int);
                INSERT INTO access.shops VALUES ('a', 'Hanoi', 10), ('b', 'Hue', 20);
                ALTER TABLE access.shops ENABLE ROW LEVEL SECURITY;
                CREATE POLICY north ON access.shops USING (city = 'Hanoi');
                CREATE TABLE access.salaries (k text, amount int);
                CREATE VIEW access.homemade AS SELECT 'a'::text AS k;
                ALTER VIEW access.homemade OWNER TO access_analyst;
                GRANT SELECT ON access.events, access.events_view, access.private_view, access.counts, access.remote,
                    access.homemade TO access_granted;
                GRANT SELECT (k) ON access.partly TO access_granted;
                GRANT SELECT (k, city) ON access.shops TO access_granted;
                GRANT INSERT ON access.sink TO access_granted;
                """.formatted(STREAM, file, weir.database().address().url(), SECRET));
    }

    @AfterAll
    static void dropAll() {
        weir.dropEverything();
    }

    private static List<Action> actions() {
        String lookup = "EXPLAIN SELECT e.k FROM (SELECT k, PROCTIME() AS p FROM access.events) e"
                + " JOIN access.%s FOR SYSTEM_TIME AS OF e.p s ON e.k = s.k";
        String redirect = "/*+ %s('path' = '" + folder.resolve("rows.csv") + "') */";
        String function = " AS 'example.Shout' USING JAR '" + jar + "'";
        return List.of(
                action(GRANTED, "SELECT k FROM access.events"),
                action(GRANTED, "SELECT k FROM access.counts"),
                action(GRANTED, "SELECT `k` FROM access.homemade"),
                action(GRANTED, "DESCRIBE access.events"),
                action(GRANTED, "SHOW CREATE TABLE access.events"),
                action(GRANTED, "SHOW CREATE MATERIALIZED TABLE access.counts"),
                action(GRANTED, "EXPLAIN CREATE MATERIALIZED TABLE access.made AS SELECT k FROM access.events"),
                action(GRANTED, "EXPLAIN MATERIALIZED TABLE access.counts"),
                action(GRANTED, "EXPLAIN SELECT k FROM access.events_view"),
                action(GRANTED, lookup.formatted("shops")),
                action(GRANTED, "EXPLAIN SELECT k FROM access.events /*+ OPTIONS('source.replay' = 'true') */"),
                action(GRANTED, "CALL weir.flush('access.counts')"),
                action(NOBODY, "SELECT k FROM access.private"),
                action(NOBODY, "SELECT k FROM access.private_view"),
                action(NOBODY, "SELECT k FROM access.partly"),
                action(NOBODY, "SELECT k FROM access.events WHERE k IN (SELECT k FROM access.private)"),
                action(NOBODY, lookup.formatted("salaries")),
                action(NOBODY, "SELECT * FROM weir.definitions"),
                action(NOBODY, "SELECT `definition` FROM weir.definitions"),
                action(NOBODY, "CREATE TABLE access.made LIKE access.private"),
                action(NOBODY, "CREATE TABLE access.made AS SELECT k FROM access.private"),
                action(NOBODY, "CREATE TEMPORARY VIEW made AS SELECT k FROM access.private"),
                action(NOBODY, "INSERT INTO access.sink SELECT k FROM access.sink"),
                action(NOBODY, "INSERT INTO access.remote SELECT k FROM access.events"),
                action(NOBODY, "CREATE TABLE access_closed.made " + STREAM),
                action(NOBODY, "DROP TABLE access.private"),
                action(NOBODY, "DROP VIEW access.events_view"),
                action(NOBODY, "ALTER TABLE access.events SET ('source.replay' = 'true')"),
                action(NOBODY, "DROP MATERIALIZED TABLE access.counts"),
                action(NOBODY, "ALTER MATERIALIZED TABLE access.counts REFRESH"),
                action(NOBODY, "ALTER MATERIALIZED TABLE access.counts AS SELECT k FROM access.events"),
                action(NOBODY, "CALL weir.advance('access.counts', '2026-03-03')"),
                action(NOBODY, "STOP JOB 'access.counts'"),
                action(ANALYSTS, "CREATE TABLE access.made " + STREAM, "DROP TABLE access.made"),
                action(
                        GRANTED_ANALYSTS,
                        "CREATE VIEW access.made AS SELECT k FROM access.events",
                        "DROP VIEW access.made"),
                action(
                        GRANTED_ANALYSTS,
                        "CREATE MATERIALIZED TABLE access.made AS SELECT k FROM access.events",
                        "DROP MATERIALIZED TABLE access.made"),
                action(
                        GRANTED_ANALYSTS,
                        "INSERT INTO access.sink SELECT k FROM access.events",
                        "STOP JOB 'access.sink'"),
                action(ADMIN, "CREATE TABLE access.made " + STREAM + file, "DROP TABLE access.made"),
                action(ADMIN, "CREATE TABLE access.made LIKE access.events", "DROP TABLE access.made"),
                action(ADMIN, "CREATE TEMPORARY TABLE made " + STREAM + file),
                action(ADMIN, "EXPLAIN SELECT k FROM access.events " + redirect.formatted("OPTIONS")),
                action(ADMIN, "EXPLAIN SELECT k FROM access.events " + redirect.formatted("`options`")),
                action(
                        ADMIN,
                        "CREATE VIEW access.made AS SELECT k FROM access.events " + redirect.formatted("OPTIONS"),
                        "DROP VIEW access.made"),
                action(ADMIN, "CREATE FUNCTION access.made" + function, "DROP FUNCTION access.made"),
                action(ADMIN, "CREATE TEMPORARY SYSTEM FUNCTION made" + function),
                action(ADMIN, "ADD JAR '" + jar + "'"),
                action(ADMIN, "CREATE TEMPORARY VIEW made AS SELECT CAST(NULL AS STRUCTURED<'a.B', `x` INT>) AS x"),
                action(ADMIN, "CREATE TEMPORARY VIEW made AS SELECT OBJECT_OF('a.B', 'x', 1) AS `x`"),
                action(ADMIN, "SET 'pipeline.jars' = '" + jar.toUri() + "'"),
                action(ADMIN, "SET 'execution.checkpointing.dir' = '" + folder.toUri() + "'"),
                action(ADMIN, "SET 'parallelism.default' = '100'"),
                action(ALL, "SET 'table.local-time-zone' = 'Asia/Tokyo'"),
                unsupported("CREATE CATALOG other WITH ('type' = 'generic_in_memory')"),
                unsupported("CREATE MODEL made INPUT (a STRING) OUTPUT (b STRING) WITH ('provider' = 'none')"),
                unsupported("LOAD MODULE core"),
                unsupported(
                        "COMPILE PLAN '" + folder.resolve("plan.json") + "' FOR INSERT INTO access.sink VALUES ('a')"),
                unsupported("EXECUTE PLAN '" + folder.resolve("plan.json") + "'"),
                unsupported("CREATE TABLE access.made " + file + " AS SELECT k FROM access.events"));
    }

    @TestFactory
    Stream<DynamicTest> eachRoleMayDoJustWhatItIsGranted() {
        return actions().stream()
                .map(action -> DynamicTest.dynamicTest(action.sql, () -> {
                    List<String> expected = new ArrayList<>();
                    List<String> actual = new ArrayList<>();
                    List<String> errors = new ArrayList<>();
                    for (Endpoint endpoint : Endpoint.values()) {
                        for (Who who : Who.values()) {
                            String label = who + " on " + endpoint + ": ";
                            expected.add(label + (action.allowed.contains(who) ? "allowed" : action.refusal));
                            actual.add(label + attempt(endpoint, who, action, errors));
                        }
                    }
                    assertThat(actual).as("%s\n%s", action.sql, errors).isEqualTo(expected);
                }));
    }

    @Test
    void aFlinkQuerySeesOnlyGrantedColumnsAndRows() throws Exception {
        assertThat(run(Endpoint.POSTGRES, Who.ANALYST, "SELECT * FROM `access`.shops"))
                .containsExactly("a,Hanoi");
        assertThat(run(Endpoint.POSTGRES, Who.ANALYST, """
                        SELECT e.k, s.city FROM (SELECT k, PROCTIME() AS p FROM access.events) e
                        LEFT JOIN access.shops FOR SYSTEM_TIME AS OF e.p s ON e.k = s.k ORDER BY 1""")).containsExactly("a,Hanoi", "b,null");
    }

    @Test
    void listingsShowOnlyWhatIsGranted() throws Exception {
        assertThat(run(Endpoint.POSTGRES, Who.STRANGER, "SHOW TABLES FROM access"))
                .isEmpty();
        assertThat(run(Endpoint.POSTGRES, Who.STRANGER, "SHOW JOBS")).isEmpty();
        assertThat(run(Endpoint.POSTGRES, Who.READER, "SHOW TABLES FROM access"))
                .contains("events", "counts")
                .doesNotContain("private", "salaries");
    }

    @Test
    void aRawTypeIsRefusedBeforeItsClassIsLoaded() throws Exception {
        for (String sql : List.of(
                "SELECT CAST(NULL AS ARRAY<RAW('a.B', 'AAAA')>) FROM access.events",
                "CREATE TABLE access.made (r ROW<x RAW /* */ ('a.B', 'AAAA')>, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)")) {
            assertThat(attempt(Endpoint.POSTGRES, Who.ANALYST, action(NOBODY, sql), new ArrayList<>()))
                    .isEqualTo(DENIED);
        }
    }

    @Test
    void secretsAppearInNoOutputOrError() throws Exception {
        for (Endpoint endpoint : Endpoint.values()) {
            assertThat(run(endpoint, Who.ADMIN, "SHOW CREATE TABLE access.remote")
                            .toString())
                    .contains("'password' = '" + Secrets.HIDDEN + "'")
                    .doesNotContain(SECRET);
            List<String> errors = new ArrayList<>();
            for (String sql : List.of(
                    "SELECT * FROM access.remote /*+ OPTIONS('usrname' = 'x') */",
                    "CREATE TABLE access.made (k STRING) WITH ('connector' = 'jdbk', 'password' = '" + SECRET + "')",
                    "CREATE TABLE access.made (k STRING) WITH ('connector' = 'jdbc', 'password' '" + SECRET + "')")) {
                attempt(endpoint, Who.ADMIN, action(NOBODY, sql), errors);
            }
            assertThat(errors).hasSize(3).noneMatch(error -> error.contains(SECRET));
        }
    }

    private static String attempt(Endpoint endpoint, Who who, Action action, List<String> errors) throws Exception {
        try {
            run(endpoint, who, action.sql);
            if (!action.undo.isEmpty()) {
                weir.run(action.undo);
            }
            return "allowed";
        } catch (SQLException e) {
            errors.add(e.getMessage().replaceAll("\\n\\tat .*", ""));
            return e.getSQLState();
        }
    }

    private static List<String> run(Endpoint endpoint, Who who, String sql) throws Exception {
        try (Endpoint.Session session = endpoint.open(weir, who.role(), PASSWORD)) {
            return session.run(sql);
        }
    }

    private static Action action(Set<Who> allowed, String sql) {
        return action(allowed, sql, "");
    }

    private static Action action(Set<Who> allowed, String sql, String undo) {
        return new Action(allowed, DENIED, sql, undo);
    }

    private static Action unsupported(String sql) {
        return new Action(NOBODY, UNSUPPORTED, sql, "");
    }
}
