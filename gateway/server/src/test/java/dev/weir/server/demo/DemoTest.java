package dev.weir.server.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DemoTest {
    private static final Instant START = Instant.parse("2026-06-01T12:00:00Z");
    private static final String PROGRESS = """
            SELECT count(*) AS jobs, bool_and(state = 'running' AND rows_written > 0) AS all_write,
                   sum(rows_too_late) > 0 AS some_late
            FROM weir.status WHERE name LIKE 'demo.%'""";

    @Test
    void everyPipelineWritesResultsAndASecondStartWorks() throws IOException, SQLException {
        TestWeir weir = TestWeir.shared();
        try {
            try (Demo first = new Demo(weir.address())) {
                first.start(() -> false);
            }
            try (Demo second = new Demo(weir.address())) {
                second.start(() -> false);
                await().atMost(Duration.ofMinutes(4))
                        .pollInterval(Duration.ofMillis(500))
                        .untilAsserted(
                                () -> assertThat(weir.run(PROGRESS)).isEqualTo("jobs,all_write,some_late\n11,t,t\n"));
            }
        } finally {
            weir.dropEverything();
        }
    }

    @Test
    void aFeedLeavesNoGapAndNeverPassesTheClock() {
        EventFeed feed = new EventFeed("s", 60, START);

        assertThat(feed.next(START).orElseThrow()).contains("('2026-05-27T12:00:00Z', '2026-05-27T14:00:00Z')");
        assertThat(feed.next(START.plusSeconds(1)).orElseThrow())
                .contains("('2026-05-27T14:00:00Z', '2026-05-27T14:01:00Z')");
        assertThat(feed.next(START.plus(Duration.ofDays(1))).orElseThrow()).endsWith("'2026-06-02T12:00:00Z')");
    }

    @Test
    void oneSourceFallsSilentForLongerThanTheIdleTimeout() {
        EventFeed feed = new EventFeed("web_sales", 60, START);

        assertThat(IntStream.range(0, 121)
                        .filter(second -> feed.next(START.plusSeconds(second)).isEmpty()))
                .hasSize(45);
    }
}
