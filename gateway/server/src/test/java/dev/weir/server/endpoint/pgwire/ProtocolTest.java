package dev.weir.server.endpoint.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.server.testing.TestWeir;
import dev.weir.server.testing.Waits;
import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The protocol's corners, message by message. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProtocolTest {
    private static final TestWeir WEIR = TestWeir.shared();

    /** A statement for Flink, and one that PostgreSQL answers in the same shape. */
    private record Pair(String flink, String postgres) {}

    private static final List<Pair> STATEMENTS = List.of(
            new Pair("SHOW CURRENT DATABASE", "SELECT 'public'"),
            new Pair("SET 'pipeline.name' = 'x'", "SET work_mem = '8MB'"),
            new Pair("SHOW CURRENT DATABASE", "SELECT 'public'"),
            new Pair("SELECT 1", "SELECT 1"),
            new Pair("SELECT nope", "SELECT nope"));

    @AfterAll
    static void tidy() {
        WEIR.dropEverything();
    }

    /** Random pipelines, with statements and portals that may not exist, get the replies that PostgreSQL itself gives. */
    @Test
    void repliesAsPostgresDoes() throws IOException, SQLException {
        try (RawClient weir = new RawClient(WEIR.address());
                RawClient postgres = new RawClient(WEIR.database().address())) {
            for (int seed = 0; seed < 150; seed++) {
                assertThat(weir.send(pipeline(seed, Pair::flink)).read(Backend.READY, 3))
                        .as("seed %d", seed)
                        .isEqualTo(postgres.send(pipeline(seed, Pair::postgres)).read(Backend.READY, 3));
            }
        }
    }

    private static Message[] pipeline(int seed, Function<Pair, String> dialect) {
        Random random = new Random(seed * 7919L);
        List<Message> messages = new ArrayList<>();
        for (int batch = 0; batch < 3; batch++) {
            String sql = dialect.apply(STATEMENTS.get(random.nextInt(STATEMENTS.size())));
            if (random.nextInt(4) == 0) {
                messages.add(Frontend.query(
                        sql + ";" + dialect.apply(STATEMENTS.get(random.nextInt(STATEMENTS.size()))), UTF_8));
                continue;
            }
            for (int statements = 1 + random.nextInt(2); statements > 0; statements--) {
                String name = random.nextBoolean() ? "" : "s";
                String portal = random.nextBoolean() ? "" : "p" + statements;
                List<Message> usual = List.of(
                        Frontend.closeStatement(name),
                        Frontend.parse(name, sql, List.of(), UTF_8),
                        Frontend.describeStatement(name),
                        Frontend.bind(portal, name, Frontend.noParameters(), Frontend.textResults()),
                        new Message(Frontend.DESCRIBE).putByte(Frontend.PORTAL).putName(portal),
                        new Message(Frontend.EXECUTE).putName(portal).putInt(random.nextInt(2)));
                // Leaving out a Bind would reach for an earlier portal, which a Flink statement in between has closed.
                usual.stream()
                        .filter(message -> message.type() == Frontend.BIND || random.nextInt(5) > 0)
                        .forEach(messages::add);
            }
            messages.add(Frontend.sync());
        }
        return messages.toArray(Message[]::new);
    }

    @Test
    void aSyncInsideCopyIsNotWaitedFor() throws IOException, SQLException {
        WEIR.run("CREATE TABLE copied (n int)");
        try (RawClient client = new RawClient(WEIR.address())) {
            client.send(
                    Frontend.parse("", "COPY copied FROM STDIN", List.of(), UTF_8),
                    Frontend.bind("", "", Frontend.noParameters(), Frontend.textResults()),
                    Frontend.execute(""),
                    Frontend.sync());
            assertThat(client.read(Backend.COPY_IN, 1)).isEqualTo("12G");
            client.send(
                    new Message(Frontend.COPY_DATA).putBytes("1\n".getBytes(UTF_8)),
                    new Message(Frontend.COPY_DONE),
                    Frontend.sync(),
                    Frontend.query("SHOW CURRENT DATABASE", UTF_8));
            assertThat(client.read(Backend.READY, 2)).isEqualTo("CZTDCZ");
        }
    }

    @Test
    void aClientThatStopsReadingStopsItsQuery() throws IOException, SQLException {
        try (RawClient client = new RawClient(WEIR.address())) {
            client.send(Frontend.query("SELECT repeat('x', 100000), generate_series(1, 100000000) AS endless", UTF_8));
            assertThat(client.read(Backend.DATA_ROW, 100)).endsWith("DDD");
            // Were Weir to read on, PostgreSQL would never stay blocked.
            Awaitility.await()
                    .forever()
                    .during(Duration.ofMillis(500))
                    .until(() -> WEIR.run("SELECT wait_event FROM pg_stat_activity WHERE query LIKE '%AS endless'")
                            .equals("wait_event\nClientWrite\n"));
            assertThat(client.read(Backend.DATA_ROW, 500)).endsWith("DDD");
        }
        Waits.untilRunning(WEIR, "AS endless", false);
    }

    @Test
    void nonsenseEndsOnlyItsOwnConnection() throws IOException, SQLException {
        try (Socket browser = new Socket("127.0.0.1", WEIR.port())) {
            browser.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));
            assertThat(new String(browser.getInputStream().readAllBytes(), UTF_8))
                    .contains("speaks the PostgreSQL protocol");
        }
        for (byte[] bytes : List.of(
                new byte[] {'Q', -1, 0, 0, 0}, new byte[] {'P', 0, 0, 0, 5, 'a'}, new byte[] {'?', 0, 0, 0, 4})) {
            try (RawClient client = new RawClient(WEIR.address())) {
                assertThat(client.send(bytes).read(Backend.READY, 1)).isEqualTo("E.");
            }
        }
        assertThat(WEIR.run("SELECT 1 AS up")).isEqualTo("up\n1\n");
    }

    @Test
    void servesItsLimitOfConnectionsAndRefusesTheNext() throws SQLException {
        List<Connection> open = new ArrayList<>();
        try {
            assertThatThrownBy(() -> {
                        while (open.size() <= PostgresEndpoint.MAX_CONNECTIONS) {
                            open.add(WEIR.connect());
                        }
                    })
                    .hasMessageContaining("limit of " + PostgresEndpoint.MAX_CONNECTIONS + " connections");
            assertThat(open).hasSizeGreaterThan(PostgresEndpoint.MAX_CONNECTIONS - 20);
            for (Connection connection : open) {
                assertThat(connection.createStatement().executeQuery("SELECT 1").next())
                        .isTrue();
            }
        } finally {
            for (Connection connection : open) {
                connection.close();
            }
        }
    }
}
