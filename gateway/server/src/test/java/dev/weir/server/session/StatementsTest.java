package dev.weir.server.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weir.server.testing.TestWeir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** What the SQL scripts can't say: places and codes of errors, limits, and targets that need the database's address. */
class StatementsTest {
    private static final String PLACE = "‸";
    private static final String WINDOWS = """
            SELECT window_start, region, COUNT(*) FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(ts), INTERVAL '10' SECOND))
            GROUP BY window_start, window_end, region""";

    @TempDir
    static Path folder;

    private static TestWeir weir;
    private static String sales;

    @BeforeAll
    static void declare() throws Exception {
        weir = TestWeir.shared();
        Path rows = Files.writeString(
                folder.resolve("rows.csv"), "n,2026-03-02 00:00:01\nn,2026-03-02 00:00:02\ns,2026-03-02 00:00:03\n");
        sales = " (region STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)"
                + " WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '" + rows + "');";
        weir.run("CREATE TABLE sales" + sales);
    }

    @AfterAll
    static void dropAll() {
        weir.dropEverything();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            42703 | SELECT region,\\n\\t'é😀', ‸regoin FROM sales
            42703 | /* a\\r\\n b */ CREATE MATERIALIZED TABLE m AS\\r\\nSELECT s.‸regoin FROM sales s
            42703 | EXPLAIN CREATE MATERIALIZED TABLE m AS SELECT ‸regoin FROM sales
            42703 | CREATE VIEW v AS\\nSELECT ‸regoin FROM sales
            42703 | CREATE TABLE s (a STRING,\\n ts AS TO_TIMESTAMP(‸b), WATERMARK FOR ts AS ts)
            42P01 | SELECT * FROM sales JOIN ‸shops ON TRUE
            42601 | SELECT region FROM sales\\nGROUP ‸region
            42803 | SELECT ‸ts FROM sales GROUP BY region
            42883 | SELECT ‸uper(region) FROM sales
            42P20 | SELECT * FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(‸region), INTERVAL '1' HOUR))
            42P07 | CREATE MATERIALIZED TABLE ‸Sales AS SELECT 1
            22023 | CREATE MATERIALIZED TABLE m\\nWITH (‸'allowed-lateness' = 'soon') AS SELECT region FROM sales
            42P10 | CREATE MATERIALIZED TABLE m AS\\n‸SELECT COUNT(*) FROM sales GROUP BY region
            """)
    void anErrorHasItsCodeAndPointsIntoTheUsersText(String code, String written) {
        String marked = written.translateEscapes();
        ServerErrorMessage error = failureOf(marked.replace(PLACE, ""));

        assertThat(error.getSQLState()).as(error.getMessage()).isEqualTo(code);
        assertThat(error.getPosition()).isEqualTo(marked.codePointCount(0, marked.indexOf(PLACE)) + 1);
    }

    @Test
    void statementsPastTheLimitsAreRefusedAndThoseWithinThemRun() {
        String query = "SELECT COUNT(*) AS n FROM sales WHERE ";
        assertThat(failureOf(query + "region = '" + "x".repeat(1 << 20) + "'").getSQLState())
                .isEqualTo("54000");
        assertThat(failureOf(query + "(".repeat(5000) + "TRUE" + ")".repeat(5000))
                        .getSQLState())
                .isEqualTo("54001");
        String alternatives =
                IntStream.range(0, 500).mapToObj(i -> "region = 'r" + i + "'").collect(Collectors.joining(" OR "));
        assertThat(weir.run(query + "(".repeat(99) + "region = 's' OR " + alternatives + ")".repeat(99)))
                .isEqualTo("n\n1\n");
    }

    @Test
    void aStockScriptUpsertsIntoAJdbcTable() {
        weir.run("""
                CREATE TABLE totals (window_start timestamp, region text, n bigint, UNIQUE (window_start, region));
                INSERT INTO totals VALUES ('2026-03-02', 'n', 99);
                CREATE TEMPORARY TABLE orders""" + sales
                + "CREATE TEMPORARY VIEW windows AS " + WINDOWS.replace("sales", "orders") + ";"
                + jdbc("TEMPORARY TABLE totals", "totals", "region, window_start")
                + "INSERT INTO totals SELECT * FROM windows");

        assertThat(weir.run("SELECT region, n FROM totals ORDER BY 1")).isEqualTo("region,n\nn,2\ns,1\n");
    }

    @Test
    void aJdbcKeyThatNoUniqueIndexMatchesIsRefusedNamingBoth() {
        weir.run("CREATE TABLE target (window_start timestamp, region text, n bigint, UNIQUE (window_start, region));"
                + jdbc("TABLE sink", "target", "window_start"));

        assertThatThrownBy(() -> weir.run("INSERT INTO sink " + WINDOWS))
                .hasMessageContaining("declared with the key (window_start)")
                .hasMessageContaining("is unique on (window_start, region)");
    }

    @Test
    void aStatementSetStartsAJobForEachInsert() {
        weir.run("CREATE TABLE both_ways (window_start timestamp, region text, n bigint);"
                + jdbc("TABLE first_way", "both_ways", "") + jdbc("TABLE second_way", "both_ways", "") + """
                EXECUTE STATEMENT SET BEGIN
                    INSERT INTO first_way (n, region) SELECT 1, region FROM sales;
                    INSERT INTO second_way VALUES (TIMESTAMP '2026-03-02 00:00:00', 'a;b', 10);
                END;
                DROP TABLE first_way""");

        assertThat(weir.run("SELECT sum(n) AS n FROM both_ways")).isEqualTo("n\n13\n");
    }

    private static String jdbc(String table, String target, String key) {
        var postgres = weir.database().address();
        return """
                CREATE %s (window_start TIMESTAMP(3), region STRING, n BIGINT%s)
                WITH ('connector' = 'jdbc', 'url' = '%s', 'table-name' = '%s', 'username' = '%s', 'password' = '%s');
                """.formatted(
                        table,
                        key.isEmpty() ? "" : ", PRIMARY KEY (" + key + ") NOT ENFORCED",
                        postgres.url(),
                        target,
                        postgres.user(),
                        postgres.password());
    }

    private static ServerErrorMessage failureOf(String sql) {
        return catchThrowableOfType(PSQLException.class, () -> {
                    try (Connection connection = weir.connect();
                            Statement statement = connection.createStatement()) {
                        statement.execute(sql);
                    }
                })
                .getServerErrorMessage();
    }
}
