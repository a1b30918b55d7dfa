package dev.weir.server.trust;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.testing.TestWeir;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.assertj.core.api.SoftAssertions;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Queries, DDL and ingest at once for {@code -Dsoak.minutes}. Run it alone, since it measures its own JVM. */
@EnabledIfSystemProperty(named = "soak.minutes", matches = "\\d+")
class SoakTest {
    /** With how much its median may rise from the middle third of the run to the last. The first third warms up. */
    private enum Gauge {
        HEAP_KB(4096),
        METASPACE_KB(2048),
        THREADS(8),
        CONNECTIONS(4),
        OPEN_FILES(20),
        CHECKPOINT_FILES(8),
        WORKING_FILES(20);

        final long slack;

        Gauge(long slack) {
            this.slack = slack;
        }
    }

    /** Samples are taken between statements, so that they show what stays and not what is in use. */
    private final ReadWriteLock statements = new ReentrantReadWriteLock(true);

    private final Map<Gauge, List<Long>> samples = new EnumMap<>(Gauge.class);

    @Test
    void nothingGrows(@TempDir Path folder) throws Exception {
        Path home = folder.resolve("home");
        Duration length = Duration.ofMinutes(Long.getLong("soak.minutes"));
        try (TestWeir weir = TestWeir.start(home, Map.of());
                Inputs inputs = new Inputs(new Events(1), folder.resolve("incoming"));
                Connection writer = weir.connect()) {
            weir.run(inputs.declarations()
                    + Pipelines.tumbling("tumbling", "stored")
                    + Pipelines.hopping("hopping", "topic"));
            inputs.addFile(0);
            try (Repeater ingest = new Repeater(Duration.ofSeconds(1), Repeater.always(batch -> {
                        inputs.store(writer, batch);
                        inputs.send(batch);
                    }));
                    Repeater queries = repeat(Duration.ofSeconds(8), round -> query(weir, round));
                    Repeater ddl = repeat(Duration.ofSeconds(15), round -> createAndDrop(weir, round));
                    Repeater sampler =
                            new Repeater(length.dividedBy(60), Repeater.always(number -> sample(weir, home)))) {
                Instant end = Instant.now().plus(length);
                Awaitility.await()
                        .dontCatchUncaughtExceptions()
                        .forever()
                        .pollInterval(Duration.ofSeconds(1))
                        .until(() -> {
                            List.of(ingest, queries, ddl, sampler).forEach(Repeater::check);
                            return Instant.now().isAfter(end);
                        });
                long rows = (long) ingest.finish() * Events.BATCH_ROWS;
                System.out.printf(
                        "%d rows into each stream, %d rounds of queries, %d of DDL%n",
                        rows, queries.finish(), ddl.finish());
                assertThat(
                                weir.run(
                                        "CALL weir.flush('tumbling'); CALL weir.flush('hopping'); SELECT DISTINCT rows_in FROM weir.status"))
                        .endsWith("rows_in\n" + rows + "\n");
            }
        }
        SoftAssertions.assertSoftly(softly -> samples.forEach((gauge, values) -> {
            int third = values.size() / 3;
            long middle = median(values.subList(third, 2 * third));
            long last = median(values.subList(2 * third, values.size()));
            System.out.printf("%s: %d, %d, %d%n", gauge, median(values.subList(0, third)), middle, last);
            softly.assertThat(last).as(gauge.name()).isLessThanOrEqualTo(middle + gauge.slack);
        }));
    }

    /** Each differs from all before it, so that it needs code of its own. */
    private static void query(TestWeir weir, int round) {
        weir.run("""
                SELECT window_start, SUM(v + %d) FROM TABLE(TUMBLE(TABLE %s, DESCRIPTOR(ts), INTERVAL '1' HOUR))
                GROUP BY window_start, window_end;
                SELECT count(*) FROM tumbling; SELECT * FROM weir.status""".formatted(round, List.of("stored", "topic", "folder").get(round % 3)));
    }

    private static void createAndDrop(TestWeir weir, int round) {
        String stream = "stream_" + round;
        String table = "table_" + round;
        weir.run("CREATE TABLE " + stream + Events.COLUMNS + ";"
                + Pipelines.sessions(table, List.of(stream, "topic", "folder").get(round % 3))
                + """
                INSERT INTO %1$s VALUES (1, 'k', 1, '2024-03-02 00:00:00');
                CALL weir.flush('%2$s');
                ALTER MATERIALIZED TABLE %2$s REFRESH;
                DROP MATERIALIZED TABLE %2$s;
                DROP TABLE %1$s""".formatted(stream, table));
    }

    private Repeater repeat(Duration pause, Repeater.Action action) {
        return new Repeater(pause, Repeater.always(round -> holding(statements.readLock(), action, round)));
    }

    private static void holding(Lock lock, Repeater.Action action, int number) throws Exception {
        lock.lock();
        try {
            action.run(number);
        } finally {
            lock.unlock();
        }
    }

    private void sample(TestWeir weir, Path home) throws Exception {
        holding(
                statements.writeLock(),
                unused -> {
                    ManagementFactory.getMemoryMXBean().gc();
                    Map<Gauge, Long> sample = new EnumMap<>(Gauge.class);
                    for (Gauge gauge : Gauge.values()) {
                        sample.put(gauge, measure(gauge, weir, home));
                        samples.computeIfAbsent(gauge, first -> new ArrayList<>())
                                .add(sample.get(gauge));
                    }
                    System.out.println(sample);
                },
                0);
    }

    private static long measure(Gauge gauge, TestWeir weir, Path home) throws SQLException {
        return switch (gauge) {
            case HEAP_KB ->
                ManagementFactory.getMemoryPoolMXBeans().stream()
                                .filter(pool -> pool.getCollectionUsage() != null)
                                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                                .sum()
                        / 1024;
            case METASPACE_KB ->
                ManagementFactory.getMemoryPoolMXBeans().stream()
                                .filter(pool -> pool.getName().equals("Metaspace"))
                                .mapToLong(pool -> pool.getUsage().getUsed())
                                .sum()
                        / 1024;
            case THREADS -> ManagementFactory.getThreadMXBean().getThreadCount();
            case CONNECTIONS -> {
                try (Connection connection = weir.database().connect()) {
                    yield Sql.list(
                                    connection,
                                    "SELECT FROM pg_stat_activity WHERE backend_type = 'client backend'",
                                    row -> true)
                            .size();
                }
            }
            case OPEN_FILES ->
                ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
            case CHECKPOINT_FILES ->
                entriesBelow(home.resolve("flink/checkpoints").toFile());
            case WORKING_FILES ->
                entriesBelow(home.resolve("flink").toFile())
                        - entriesBelow(home.resolve("flink/checkpoints").toFile());
        };
    }

    /** Unlike {@code Files.walk}, this does not fail when a running job deletes a folder. */
    private static long entriesBelow(File folder) {
        File[] entries = folder.listFiles();
        return entries == null
                ? 0
                : Arrays.stream(entries)
                        .mapToLong(entry -> 1 + entriesBelow(entry))
                        .sum();
    }

    private static long median(List<Long> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
