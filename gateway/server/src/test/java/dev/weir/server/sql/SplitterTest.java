package dev.weir.server.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.sql.Splitter.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitterTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT ';', 'a'';', '\\'",
                "SELECT E'\\';', e'\\\\', date'\\'",
                "SELECT \";\"\";\", `;``;`",
                "SELECT $$;$$, $a$ $$; $b$ $a$, $1, a$b$",
                "SELECT /* ; /* ; */ ; */ -- ;\r\n 1",
                "SELECT (1",
                "SELECT * FROM t /*+ OPTIONS('a' = ';') */",
                "BEGIN",
                "CREATE TABLE t (begin int, statement text)",
                "CREATE PROCEDURE p() BEGIN ATOMIC SELECT CASE WHEN a THEN 1 END; SELECT 2; END",
                "CREATE RULE r AS ON INSERT TO t DO (NOTIFY a; NOTIFY b)",
                "EXECUTE STATEMENT SET BEGIN INSERT INTO a SELECT CASE WHEN b THEN 1 END; INSERT INTO c SELECT 2; END",
                "BEGIN STATEMENT SET; INSERT INTO a SELECT 1; END"
            })
    void keepsAStatementWhole(String sql) {
        assertThat(Splitter.split("-- first\n" + sql + " ; ;\n" + sql + " -- last"))
                .extracting(Statement::sql)
                .containsExactly(sql, sql);
    }

    @Test
    void handsOnWhatNeverClosesForAParserToReport() {
        assertThat(Splitter.split("SELECT 1; /* open; SELECT 2"))
                .extracting(Statement::sql)
                .containsExactly("SELECT 1", "/* open; SELECT 2");
        assertThat(Splitter.split("SELECT 'open; SELECT 2")).hasSize(1);
    }
}
