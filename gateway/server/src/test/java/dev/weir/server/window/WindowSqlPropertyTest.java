package dev.weir.server.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random windows over a random file, against what plain PostgreSQL makes of the same rows. */
class WindowSqlPropertyTest {
    private static final int ROWS = 600;

    /** Each begins a few hours before its clock goes back, or forward, or on a day when it does neither. */
    private static final String[][] ZONES = {
        {"Europe/Berlin", "2024-10-26T20:00:00Z"},
        {"America/New_York", "2024-03-10T02:00:00Z"},
        {"Asia/Kathmandu", "2024-06-01T15:00:00Z"},
    };

    private static final String AGGREGATES = """
            COUNT(*) AS n, SUM(v) AS total, MIN(v) AS lo, MAX(id) FILTER (WHERE v > 0) AS hi,
            COUNT(DISTINCT v) AS kinds""";

    private final TestWeir weir = TestWeir.shared();

    @TempDir
    Path dir;

    /** Lengths are in minutes. */
    private record Query(String kind, int step, int size, int offset, int delay, int lateness, String zone) {
        String call() {
            String lengths = switch (kind) {
                case "SESSION" -> minutes(step);
                case "TUMBLE" -> minutes(size) + ", " + minutes(offset);
                default -> minutes(step) + ", " + minutes(size) + ", " + minutes(offset);
            };
            return "%s(TABLE events%s, DESCRIPTOR(ts), %s)"
                    .formatted(kind, kind.equals("SESSION") ? " PARTITION BY k" : "", lengths);
        }

        /** Each row beside each of its windows, and whether that was final when the row came. */
        String memberships() {
            if (kind.equals("SESSION")) {
                return """
                    SELECT *, min(ts) OVER run AT TIME ZONE '%2$s' AS window_start,
                      (max(ts) OVER run + %1$s) AT TIME ZONE '%2$s' AS window_end, false AS missed
                    FROM (SELECT *, count(*) FILTER (WHERE begins) OVER (PARTITION BY k ORDER BY ts) AS number
                          FROM (SELECT *, ts - lag(ts) OVER (PARTITION BY k ORDER BY ts) > %1$s AS begins FROM timed) a) b
                    WINDOW run AS (PARTITION BY k, number)""".formatted(minutes(step), zone);
            }
            String bin = "date_bin(%s, wall, timestamp 'epoch' + %s)";
            String bounds = switch (kind) {
                case "HOP" ->
                    "SELECT s, s + %s FROM generate_series(0, %d) i, LATERAL (SELECT %s - i * %s AS s) c"
                            .formatted(
                                    minutes(size),
                                    size / step - 1,
                                    bin.formatted(minutes(step), minutes(offset)),
                                    minutes(step));
                default ->
                    "SELECT s, e FROM %s s, generate_series(s + %s, s + %s, %2$s) e WHERE e > wall"
                            .formatted(
                                    bin.formatted(minutes(size), minutes(offset)),
                                    minutes(kind.equals("TUMBLE") ? size : step),
                                    minutes(size));
            };
            return """
                SELECT *, coalesce(window_end <= (
                    SELECT min(t AT TIME ZONE '%s') FROM generate_series(final, final + interval '1 hour', '1 minute') t
                  ), false) AS missed
                FROM timed, LATERAL (%s) AS bounds (window_start, window_end)""".formatted(zone, bounds);
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, 8 * Integer.getInteger("window.rounds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void equalsPostgres(int seed) throws IOException {
        Random random = new Random(new Random(seed).nextLong());
        String[] zone = ZONES[seed % ZONES.length];
        int step = 3 + random.nextInt(12);
        Query query = new Query(
                List.of("TUMBLE", "HOP", "CUMULATE", "SESSION").get(seed % 4),
                step,
                step * (1 + random.nextInt(6)),
                random.nextInt(step),
                random.nextInt(10),
                random.nextInt(3) * 10,
                zone[0]);
        load(random, Instant.parse(zone[1]), query);
        weir.run("""
                SET 'table.local-time-zone' = '%s';
                SET 'parallelism.default' = '%d';
                CREATE MATERIALIZED TABLE actual WITH ('allowed-lateness' = '%d min') AS
                SELECT window_start, window_end, k, %s FROM TABLE(%s) GROUP BY window_start, window_end, k;
                """.formatted(query.zone, 1 + seed / 4 % 2, query.lateness, AGGREGATES, query.call()));

        assertThat(weir.run("SELECT * FROM actual ORDER BY 1, 2, 3"))
                .as("%s", query)
                .isEqualTo(weir.run("SELECT window_start, window_end, k, " + AGGREGATES
                        + " FROM memberships WHERE NOT missed GROUP BY 1, 2, 3 ORDER BY 1, 2, 3"));
        assertThat(weir.run("SELECT (data ->> 'id')::int AS id FROM weir.late_rows WHERE name = 'actual' ORDER BY 1"))
                .as("%s", query)
                .isEqualTo(weir.run("SELECT DISTINCT id FROM memberships WHERE missed ORDER BY 1"));
    }

    /** Sessions are read for the complete answer, since their lateness can't be put in one query. */
    private void load(Random random, Instant start, Query query) throws IOException {
        List<String> lines = new ArrayList<>();
        for (int id = 0; id < ROWS; id++) {
            Instant time = start.plusSeconds(60L * (id - (random.nextInt(4) == 0 ? random.nextInt(60) : 0)));
            lines.add("%d,%d,%s,%s"
                    .formatted(id, random.nextInt(5), BigDecimal.valueOf(random.nextInt(40) - 20, 2), time));
        }
        Path file = Files.write(dir.resolve("events.csv"), lines);
        weir.run("""
                CREATE TABLE events (id INT, k INT, v DECIMAL(6,2), ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts - %s)
                WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv', 'source.replay' = '%s');
                CREATE TABLE copied AS
                SELECT f[1]::int AS id, f[2]::int AS k, f[3]::numeric AS v, f[4]::timestamptz AS ts
                FROM string_to_table('%s', ' ') line, string_to_array(line, ',') f;
                CREATE TABLE timed AS SELECT *, ts AT TIME ZONE '%s' AS wall,
                  max(ts) OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) - %s AS final
                FROM copied;
                CREATE TABLE memberships AS %s;
                """.formatted(
                        minutes(query.delay),
                        file,
                        !query.kind.equals("SESSION"),
                        String.join(" ", lines),
                        query.zone,
                        minutes(query.delay + query.lateness),
                        query.memberships()));
    }

    private static String minutes(int count) {
        return "INTERVAL '" + count + "' MINUTE";
    }

    @AfterEach
    void dropWhatItMade() {
        weir.dropEverything();
    }
}
