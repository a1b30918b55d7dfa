package dev.weir.server.endpoint.console;

import static dev.weir.server.endpoint.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestWeir;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The console as a person uses it, in Chromium. */
class BrowserTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @TempDir
    private static Path downloads;

    private static TestWeir weir;
    private static Browser browser;

    @BeforeAll
    static void start() {
        weir = TestWeir.shared();
        browser = new Browser(weir.httpPort(), downloads);
        weir.run("""
                CREATE TABLE sales (shop STRING, amount INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '10' SECOND)
                WITH ('scan.watermark.idle-timeout' = '1 h');
                CREATE TABLE refunds (shop STRING, amount INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '10' SECOND)
                WITH ('scan.watermark.idle-timeout' = '1 h');
                """);
    }

    @AfterEach
    void thePageHadNoFaults() {
        assertThat(browser.faults()).isEmpty();
    }

    @AfterAll
    static void stop() {
        weir.dropEverything();
        browser.close();
    }

    private static void signIn(String page) {
        browser.signIn(weir.address().user(), weir.address().password());
        browser.shows("#role", weir.address().user());
        browser.open(page);
    }

    private static void run(String sql) {
        browser.write(sql);
        browser.typeWithControl(Keys.ENTER);
    }

    @Test
    void signsInAndOutByKeyboard() {
        browser.signIn(weir.address().user(), "wrong");
        browser.showsPart(".problem", "password authentication failed");

        signIn("");
        browser.shows("h1", "Materialized tables");
        browser.press("Sign out");
        browser.shows("h1", "Sign in");
    }

    @Test
    void hasALightAndADarkThemeAndLoadsNothingFromElsewhere() {
        signIn("sql");
        String background = "return getComputedStyle(document.body).backgroundColor";
        Object light = browser.script(background);
        browser.press("Dark theme");
        assertThat(browser.script(background)).isNotEqualTo(light);
        browser.press("Light theme");
        assertThat(browser.script(background)).isEqualTo(light);

        assertThat(browser.script(
                        "return [...new Set(performance.getEntriesByType('resource').map(r => new URL(r.name).host))]"))
                .isEqualTo(List.of("127.0.0.1:" + weir.httpPort()));
    }

    @Test
    void completesTablesAndColumnsFromTheCatalog() {
        signIn("sql");
        eventually(() -> {
            browser.write("SELECT * FROM refu");
            browser.type("n");
            Thread.sleep(500);
            assertThat(browser.texts(".cm-completionLabel")).contains("refunds");
        });
        browser.type(Keys.TAB, " WHERE amo");
        browser.showsPart(".cm-tooltip-autocomplete [aria-selected]", "amount");
        browser.showsPart(".cm-content", "SELECT * FROM refunds WHERE amo");
    }

    @Test
    void marksErrorsOfPostgresAndOfFlinkInPlace() {
        signIn("sql");
        run("SELECT 1;\nSELECT '😀😀', amont FROM sales;\nSELECT 3");
        browser.shows(".cm-lintRange-error", "amont");
        browser.showsPart(".problem .hint", "amount");
        browser.shows("#summary", "1 statement ran, then one failed");

        run("SELECT window_start,\n  shpo FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(ts), INTERVAL '1' MINUTE))");
        browser.shows(".cm-lintRange-error", "shpo");
    }

    @Test
    void showsResultsAsATableOrAChart() {
        signIn("sql");
        run(
                "SELECT * FROM (VALUES (timestamp '2026-03-02 08:00', 'a', 1.50), (timestamp '2026-03-02 08:01', 'b', 2), (NULL, 'b', NULL)) v (ts, k, n)");
        browser.shows(".grid tbody tr", "2026-03-02 08:00:00 a 1.50", "2026-03-02 08:01:00 b 2", "NULL b NULL");
        browser.press("Chart");
        browser.shows(".u-legend tr + tr .u-label", "a", "b");
    }

    @Test
    void cancelsARunningScript() {
        signIn("sql");
        run("SELECT pg_sleep(600); SELECT 2");
        eventually(() -> assertThat(weir.run("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"))
                .isEqualTo("count\n1\n"));
        browser.press("Cancel");
        browser.showsPart(".problem", "canceling statement");
        browser.shows(".result");
    }

    @Test
    void textStaysTextOnThePageAndInDownloads() {
        signIn("sql");
        run("SELECT '%s' AS \"=x\", '=1+1' AS a, ' @b' AS b, -5 AS n, '-5' AS t, 'q\"r,s' AS q, '' AS e, NULL AS z"
                .formatted(MARKUP));
        browser.showsPart(".grid td", MARKUP);
        browser.shows("main img");
        browser.press("Download CSV");
        eventually(() -> assertThat(downloads.resolve("result.csv")).hasContent("""
                "'=x","a","b","n","t","q","e","z"
                "%s","'=1+1","' @b",-5,"'-5","q""r,s","",
                """.formatted(MARKUP)));
    }

    @Test
    void showsWhereTimeStandsAndActsOnATable() {
        weir.run("""
                CREATE MATERIALIZED TABLE takings WITH ('allowed-lateness' = '2 min', 'early-fire' = '1 rows') AS
                WITH moves AS (SELECT * FROM sales UNION ALL SELECT * FROM refunds)
                SELECT window_start, window_end, shop, SUM(amount) AS total
                FROM TABLE(TUMBLE(TABLE moves, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                GROUP BY window_start, window_end, shop;
                INSERT INTO sales VALUES ('a', 1, '2026-03-02 08:00:30'), ('a', 2, '2026-03-02 08:01:30'),
                  ('%s', 3, '2026-03-02 08:03:30'), ('a', 4, '2026-03-02 08:04:30'), ('a', 5, '2026-03-02 08:06:30');
                INSERT INTO refunds VALUES ('a', -1, '2026-03-02 08:04:40');
                CALL weir.flush('takings');
                INSERT INTO sales VALUES ('a', 10, '2026-03-02 08:00:40'), ('a', 20, '2026-03-02 08:02:40');
                CALL weir.flush('takings');
                """.formatted(MARKUP));
        signIn("");
        eventually(() -> assertThat(browser.texts("#tables tbody tr > :not(:nth-child(3), :last-child)"))
                .containsExactly("takings", "running", "8", "1", "1", "0"));
        browser.showsPart("#tables .sentence", "refunds");

        browser.press("takings");
        eventually(() -> assertThat(browser.script("return document.querySelector('weir-plot').ariaLabel"))
                .isEqualTo("Windows with results: 2 final, 2 correctable, 2 open. Watermark: 08:04:30."));
        browser.shows(".u-legend tr + tr .u-label", MARKUP, "a");
        browser.shows("#partitions .time", "08:04:30", "08:06:20");
        browser.shows("#partitions .holding .name", "refunds");
        browser.shows("#lateness text.marker", "delay 10 s", "+ lateness 2 min");
        browser.shows("#lateness .bar title", "1 from 3.8 min to 4.4 min behind", "1 from 5.5 min to 6.6 min behind");
        browser.showsPart("#lateness .summary", "75% of 8 rows came in order");
        browser.showsPart("#rows tbody tr", "08:01:00 a 1");

        browser.press("Too late");
        browser.showsPart("#rows tbody tr", "2026-03-02 08:00:40");
        browser.press("Reconcile");
        browser.showsPart("#outcome", "Reconciled.");
        browser.press("Results");
        browser.showsPart("#rows tbody tr", "08:01:00 a 11");

        browser.press("Suspend");
        browser.shows(".heading .badge", "suspended");
        browser.shows("#outcome", "Suspended.");
        browser.press("Resume");
        browser.shows(".heading .badge", "running");
        browser.shows("main img");
    }
}
