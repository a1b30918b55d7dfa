package dev.weir.server.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Tests with two analysts, ann and bob, that run with Weir's role a superuser and not. */
@ParameterizedClass
@EnumSource(Installation.class)
abstract class InstallationFixture {
    static final String STREAM = "(k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)";

    @Parameter
    Installation at;

    @BeforeEach
    void createAnalysts() {
        at.createAnalysts("ann", "bob");
    }

    @AfterEach
    void dropEverything() {
        at.dropEverything();
    }

    String ann(String script) {
        return at.as("ann", script);
    }

    String bob(String script) {
        return at.as("bob", script);
    }

    /** As Weir's own role. */
    String weir(String script) {
        return at.as(at.role(), script);
    }

    /** Adds a row for each key to the stream {@code s}. */
    static String insert(String... keys) {
        return "INSERT INTO s SELECT unnest('{" + String.join(",", keys) + "}'::text[]), '2026-03-02 00:00:01';";
    }

    void awaitFailure(String job, String cause) {
        Awaitility.await()
                .pollInSameThread()
                .atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(weir("SELECT state, error FROM weir.status WHERE name = '" + job + "'"))
                        .startsWith("failed,"));
        String csv = weir("SELECT error FROM weir.status WHERE name = '" + job + "'");
        assertThat(csv.replace("\"\"", "\"")).containsIgnoringCase(cause);
    }
}
