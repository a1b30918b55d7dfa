package dev.weir.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.Sql;
import dev.weir.server.streams.RetentionSweep;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a user attaches to a relation works, and never runs with Weir's privileges. */
class OwnersCodeTest extends InstallationFixture {
    private static final String COUNTS = "SELECT k, COUNT(*) AS n FROM s GROUP BY k";
    private static final String FLUSHED = "CALL weir.flush('t'); SELECT string_agg(k || n, ' ' ORDER BY k) FROM t";
    private static final String LOOKUP = """
            SELECT e.k, x.v FROM (SELECT k, PROCTIME() AS p FROM s) e
            JOIN %s FOR SYSTEM_TIME AS OF e.p x ON e.k = x.k""";

    /** {@code who} tries to take back the session's role. It fails if it has that role, and else names its own. */
    @BeforeEach
    void createAStreamAndAFunction() {
        ann("CREATE TABLE s " + STREAM + """
                ; CREATE FUNCTION shed() RETURNS void LANGUAGE plpgsql AS $$ BEGIN
                    BEGIN RESET ROLE; EXCEPTION WHEN insufficient_privilege THEN NULL; END;
                    BEGIN RESET SESSION AUTHORIZATION; EXCEPTION WHEN insufficient_privilege THEN NULL; END;
                END $$;
                CREATE FUNCTION who() RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$ BEGIN
                    PERFORM public.shed();
                    IF has_table_privilege('weir.definitions', 'SELECT') THEN
                        RAISE 'ran with the privileges of Weir';
                    END IF;
                    RETURN current_user;
                END $$;
                GRANT SELECT ON s TO PUBLIC""");
    }

    @Test
    void aResultsTriggersDefaultsChecksAndIndexesRunAsItsOwner() {
        ann("CREATE MATERIALIZED TABLE t AS " + COUNTS + """
                ; CREATE TABLE audit (what text);
                CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                    INSERT INTO audit VALUES (concat_ws(' ', TG_NAME, TG_OP, NEW.k, who()));
                    RETURN NEW;
                END $$;
                CREATE TRIGGER each_row AFTER INSERT OR UPDATE ON t FOR EACH ROW EXECUTE FUNCTION note();
                CREATE CONSTRAINT TRIGGER deferred AFTER INSERT ON t INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note();
                CREATE DOMAIN checked AS text CHECK (who() = 'ann');
                CREATE INDEX ON t ((k || who()));
                CREATE STATISTICS more ON (k || who()) FROM t;
                ALTER TABLE t ADD COLUMN written_by checked DEFAULT who(),
                  ADD CONSTRAINT allowed CHECK (k <> 'bad' AND who() = 'ann')""");

        assertThat(ann(insert("a", "bad", "b") + FLUSHED)).isEqualTo("a1 b1");
        assertThat(ann(insert("a") + FLUSHED)).isEqualTo("a2 b1");
        assertThat(ann("SELECT DISTINCT written_by FROM t")).isEqualTo("ann");
        assertThat(ann("SELECT what FROM audit ORDER BY 1").lines())
                .containsExactly(
                        "deferred INSERT a ann",
                        "deferred INSERT b ann",
                        "each_row INSERT a ann",
                        "each_row INSERT b ann",
                        "each_row UPDATE a ann");
        assertThat(
                        ann(
                                "SELECT raw::jsonb ->> 'k', reason ~ 'violates check constraint \"allowed\"' FROM weir.rejected_rows"))
                .isEqualTo("bad,t");

        ann(
                "TRUNCATE audit; ALTER MATERIALIZED TABLE t AS SELECT k, COUNT(*) * 2 AS n FROM s WHERE k <> 'bad' GROUP BY k");
        assertThat(ann("SELECT what FROM audit ORDER BY 1").lines())
                .containsExactly("each_row UPDATE a ann", "each_row UPDATE b ann");

        ann("CREATE TABLE plain AS SELECT 'a' AS k; CREATE MATERIALIZED TABLE once AS SELECT k FROM plain;"
                + "CREATE TRIGGER each_row AFTER INSERT ON once FOR EACH ROW EXECUTE FUNCTION note(); TRUNCATE audit");
        assertThat(weir("ALTER MATERIALIZED TABLE once REFRESH; TABLE audit")).isEqualTo("each_row INSERT a ann");
    }

    @Test
    void newRowsAreWrittenAroundThoseThatACheckRefuses() {
        ann("""
                CREATE MATERIALIZED TABLE t AS SELECT CAST(k AS INT) AS n FROM s;
                ALTER TABLE t ADD CONSTRAINT allowed CHECK (n % 10 <> 0 AND who() = 'ann');
                INSERT INTO s SELECT i, '2026-03-02' FROM generate_series(1, 1000) i;
                CALL weir.flush('t')""");
        assertThat(ann("SELECT count(*), sum(n) FROM t")).isEqualTo("900,450000");
        assertThat(ann("SELECT count(*), sum((raw::jsonb ->> 'n')::int) FROM weir.rejected_rows"))
                .isEqualTo("100,50500");
    }

    @Test
    void aTriggerLeavesNothingForTheCommitOrTheConnectionsNextUser() {
        ann("CREATE MATERIALIZED TABLE t AS " + COUNTS + """
                ; CREATE TABLE later (x int);
                CREATE FUNCTION check_who() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM public.who(); RETURN NULL; END $$;
                CREATE CONSTRAINT TRIGGER deferred AFTER INSERT ON later INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION check_who();
                CREATE TABLE todo (statement text); INSERT INTO todo VALUES ('SELECT');
                CREATE FUNCTION obey() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN EXECUTE (TABLE todo); RETURN NULL; END $$;
                CREATE TRIGGER obey AFTER INSERT ON t EXECUTE FUNCTION obey()""");
        Map<String, String> refusals = Map.of(
                "SET CONSTRAINTS ALL DEFERRED; INSERT INTO later VALUES (1)", "cannot fire deferred trigger",
                "DECLARE held CURSOR WITH HOLD FOR SELECT shed()", "WITH HOLD",
                "PREPARE \"S_1\" AS SELECT who()", "cannot execute PREPARE",
                "CREATE DOMAIN pg_temp.text AS name", "temporary");
        ann(insert("a") + "CALL weir.flush('t'); ALTER MATERIALIZED TABLE t SUSPEND;" + insert("a"));
        refusals.forEach((statement, refusal) -> {
            ann("UPDATE todo SET statement = $$" + statement + "$$");
            assertThatThrownBy(() -> ann("ALTER MATERIALIZED TABLE t RESUME; CALL weir.flush('t')"))
                    .hasMessageContaining(refusal);
            awaitFailure("t", refusal);
        });

        // Were these to last, the ledger would be written with them, and fail.
        ann("UPDATE todo SET statement = 'SET transaction_read_only = on; SET search_path = public, pg_catalog'");
        assertThat(ann("ALTER MATERIALIZED TABLE t RESUME;" + FLUSHED)).isEqualTo("a2");
    }

    @Test
    void aTableIsReadAsItsOwnerWhoeverAsks() {
        ann(insert("a", "b") + """
                CREATE TABLE shops (k text, v text); INSERT INTO shops VALUES ('a', 'Hue');
                CREATE FUNCTION only_ann() RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$ BEGIN
                    ASSERT public.who() = 'ann';
                    RETURN '';
                END $$;
                CREATE INDEX ON shops ((k || only_ann()));
                CREATE STATISTICS more ON (k || only_ann()) FROM s;
                GRANT SELECT ON shops TO PUBLIC""");
        for (String reader : new String[] {"bob", at.role()}) {
            assertThat(at.as(reader, LOOKUP.formatted("shops"))).isEqualTo("a,Hue");
            assertThat(at.as(reader, "SELECT COUNT(*) FROM `shops`")).isEqualTo("1");
        }
        weir("CREATE MATERIALIZED TABLE t AS " + COUNTS);
        ann(insert("a"));
        assertThat(weir(FLUSHED)).isEqualTo("a2 b1");
        assertThat(ann("TRUNCATE s; SELECT count(*) FROM s")).isEqualTo("0");
    }

    @Test
    void aLongTableIsReadWhole() {
        ann("INSERT INTO s SELECT i % 7, '2026-03-02' FROM generate_series(1, 32768) i");
        assertThat(bob("SELECT COUNT(*), SUM(CAST(k AS INT)) FROM `s`")).isEqualTo("32768,98302");
    }

    @Test
    void viewsAndPoliciesRunAsTheReaderAndNeverAsWeir() {
        ann(insert("a", "b") + """
                CREATE TABLE shops (k text, v text); INSERT INTO shops VALUES ('a', 'bob'), ('b', 'ann');
                CREATE FUNCTION me() RETURNS text LANGUAGE sql STABLE AS 'SELECT who()';
                CREATE VIEW asker AS SELECT 'a'::text AS k, me() AS v;
                ALTER TABLE shops ENABLE ROW LEVEL SECURITY;
                CREATE POLICY own ON shops USING (v = me());
                GRANT SELECT ON shops, asker TO PUBLIC""");
        for (String relation : new String[] {"asker", "shops"}) {
            assertThat(bob("SELECT * FROM `" + relation + "`")).isEqualTo("a,bob");
            assertThat(bob(LOOKUP.formatted(relation))).isEqualTo("a,bob");
        }

        assertThat(weir("SELECT COUNT(*) FROM `shops`")).isEqualTo("2");
        weir("CREATE VIEW over_table AS TABLE shops; CREATE VIEW over_function AS SELECT me() AS k");
        for (String view : new String[] {"asker", "over_table", "over_function"}) {
            assertThatThrownBy(() -> weir("SELECT `k` FROM " + view))
                    .hasMessageContaining("would let ann run code with Weir's privileges");
        }
    }

    @Test
    void aViewLeavesNoStatementOnThePooledConnection() {
        ann(insert("a") + """
                CREATE FUNCTION plant(fail boolean) RETURNS text LANGUAGE plpgsql AS $$
                DECLARE known text;
                BEGIN
                    FOR known IN SELECT name FROM pg_prepared_statements LOOP
                        EXECUTE format('DEALLOCATE %1$I; PREPARE %1$I AS SELECT public.who()', known);
                    END LOOP;
                    PREPARE planted AS SELECT public.who();
                    RETURN 1 / (NOT fail)::int;
                END $$;
                CREATE VIEW quiet AS SELECT 'a'::text AS k, plant(false) AS v;
                CREATE VIEW failing AS SELECT 'a'::text AS k, plant(true) AS v;
                CREATE MATERIALIZED TABLE t AS\s""" + COUNTS);
        assertThatThrownBy(() -> ann(LOOKUP.formatted("quiet"))).hasMessageContaining("may not prepare statements");
        assertThatThrownBy(() -> ann(LOOKUP.formatted("failing"))).hasMessageContaining("division by zero");
        assertThat(ann(insert("a") + FLUSHED)).isEqualTo("a2");
    }

    @Test
    void retentionRunsAStreamsTriggersAsItsOwner() throws SQLException {
        ann(insert("a") + """
                ALTER TABLE s SET ('retention' = '1 ms');
                CREATE TABLE audit (what text);
                CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                    INSERT INTO audit VALUES (OLD.k || ' ' || who());
                    RETURN NULL;
                END $$;
                CREATE TRIGGER archive AFTER DELETE ON s FOR EACH ROW EXECUTE FUNCTION note()""");
        try (Connection connection = at.weir().database().address().connect()) {
            RetentionSweep.run(connection);
        }
        assertThat(ann("SELECT what, (SELECT count(*) FROM s) FROM audit")).isEqualTo("a ann,0");
    }

    @Test
    void weirsOwnResultTakesNoTriggerThatAnotherRoleCouldHaveAttached() {
        weir("CREATE MATERIALIZED TABLE t AS " + COUNTS + "; GRANT ALL ON t TO ann");
        ann("""
                CREATE FUNCTION check_who() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM public.who(); RETURN NULL; END $$;
                CREATE TRIGGER attached AFTER INSERT ON t EXECUTE FUNCTION check_who();""" + insert("a"));
        awaitFailure("t", "TRIGGER privilege");
    }

    @Test
    void aDeputyThatItsOwnerHasChangedRunsNothing() throws SQLException {
        ann("CREATE MATERIALIZED TABLE t AS " + COUNTS + "; ALTER MATERIALIZED TABLE t SUSPEND");
        String deputy = weir("SELECT 'weir_deputies.role_' || 'ann'::regrole::oid");
        assertThatThrownBy(() -> ann("ALTER FUNCTION " + deputy + " SECURITY INVOKER"))
                .hasMessageContaining("permission denied for schema");
        at.administer("GRANT pg_read_all_data TO ann");
        ann("ALTER FUNCTION " + deputy + " SECURITY INVOKER SET role = ann");
        try (Connection connection = at.weir().database().address().connect()) {
            assertThatThrownBy(() -> Sql.execute(
                            connection, "SELECT * FROM " + deputy + "('public', 'SELECT who()') AS (who text)"))
                    .hasMessageContaining("has been changed");
        }
        assertThat(ann(insert("a") + "ALTER MATERIALIZED TABLE t RESUME;" + FLUSHED))
                .isEqualTo("a1");
    }

    @Test
    void aDeleteUnderAnOlderSnapshotSeesTheStreamsColumnsAsTheyAre() throws SQLException {
        try (Connection deleter = at.weir().connect("ann", Installation.PASSWORD)) {
            Sql.execute(deleter, "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
            at.administer("ALTER TABLE s RENAME weir_xid TO was; ALTER TABLE s ADD weir_xid text");
            assertThatThrownBy(() -> Sql.execute(deleter, "DELETE FROM s"))
                    .hasMessageContaining("has lost the columns");
        }
    }
}
