package dev.weir.server.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.testing.TestWeir;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ReadinessTest {
    @Test
    void followsWhetherPostgresLetsWeirIn() {
        TestWeir weir = TestWeir.shared();
        try {
            weir.run("CREATE ROLE probed LOGIN PASSWORD 'p'");
            Readiness readiness =
                    new Readiness(new PostgresAddress(weir.database().address().url(), "probed", "p"));
            assertThat(readiness.isReady()).isTrue();
            weir.run("ALTER ROLE probed NOLOGIN");
            await().atMost(Duration.ofMinutes(1)).until(() -> !readiness.isReady());
            weir.run("ALTER ROLE probed LOGIN");
            await().atMost(Duration.ofMinutes(1)).until(readiness::isReady);
        } finally {
            weir.dropEverything();
        }
    }
}
