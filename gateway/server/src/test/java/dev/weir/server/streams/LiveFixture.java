package dev.weir.server.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestWeir;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;

/** Tests of a stream {@code s}, counted per ten seconds into a table {@code t}. Times are seconds after a midnight. */
abstract class LiveFixture {
    static final String COUNTS = """
            SELECT window_start, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND))
            GROUP BY window_start, window_end""";
    static final String CREATE_COUNTS = "CREATE MATERIALIZED TABLE t AS " + COUNTS;

    /** Gives each window as {@code start=count}. */
    static final String WINDOWS =
            "SELECT string_agg(extract(epoch FROM window_start::time)::int || '=' || n, ' ' ORDER BY window_start) FROM t";

    final TestWeir weir = TestWeir.shared();

    @AfterEach
    void dropEverything() {
        weir.dropEverything();
    }

    static String time(int seconds) {
        return "2026-03-02 %02d:%02d:%02d".formatted(seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    /** A query's rows as CSV, without the header. */
    String rows(String query) {
        String csv = weir.run(query);
        return csv.substring(csv.indexOf('\n') + 1).strip();
    }

    String flushed(String query) {
        weir.run("CALL weir.flush('t')");
        return rows(query);
    }

    void awaitRows(String query, String expected) {
        Awaitility.await()
                .pollInSameThread()
                .atMost(Duration.ofSeconds(90))
                .untilAsserted(() -> assertThat(rows(query)).isEqualTo(expected));
    }
}
