package dev.weir.server.startup;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.endpoint.pgwire.PostgresEndpoint.Certificate;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * How a server is to run. Port 0 picks a free one, and an empty port leaves that endpoint off.
 *
 * @param postgres null for the managed PostgreSQL
 * @param flink {@code HOST:PORT}, or null for the embedded cluster
 */
public record ServerSettings(
        String host,
        int port,
        OptionalInt restPort,
        OptionalInt httpPort,
        @Nullable Certificate certificate,
        @Nullable PostgresAddress postgres,
        @Nullable String flink,
        Map<String, String> flinkSettings) {
    public static final String LOOPBACK = "127.0.0.1";

    /** The outside services that these settings name, by flag. */
    public Map<String, String> backing() {
        return Map.of("--postgres", postgres == null ? "" : postgres.url(), "--flink", flink == null ? "" : flink);
    }
}
