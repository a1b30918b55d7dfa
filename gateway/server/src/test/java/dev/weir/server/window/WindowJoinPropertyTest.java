package dev.weir.server.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestWeir;
import java.time.LocalDateTime;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every kind of window join over random rows in no order, against the same join in plain PostgreSQL. */
class WindowJoinPropertyTest {
    private static final TestWeir WEIR = TestWeir.shared();
    private static final LocalDateTime START = LocalDateTime.parse("2026-03-02T00:00:00");
    private static final String WINDOWS = "(SELECT * FROM TUMBLE(TABLE %s, DESCRIPTOR(ts), INTERVAL '1' MINUTE))";
    private static final String BINS = """
            (SELECT *, date_trunc('minute', ts) AS window_start, date_trunc('minute', ts) AS window_end FROM %s)""";

    /** The first is long enough to fill blocks, and to have more of them open than a packer may. */
    @BeforeAll
    static void load() {
        var random = new Random(1);
        create("many", 6_000, random);
        create("few", 300, random);
    }

    private static void create(String name, int rows, Random random) {
        String values = IntStream.range(0, rows)
                .mapToObj(id -> "(%d, %s, %d, repeat('x', %d), '%s')"
                        .formatted(
                                id,
                                random.nextInt(10) == 0 ? "NULL" : "'key number " + random.nextInt(60) + "'",
                                random.nextInt(10),
                                id % 500 == 0 ? 30_000 : 1,
                                START.plusSeconds(random.nextInt(2_400))))
                .collect(Collectors.joining(", "));
        WEIR.run("""
                CREATE TABLE %1$s (id INT, k STRING, v INT, pad STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                INSERT INTO %1$s VALUES %2$s""".formatted(name, values));
    }

    @ParameterizedTest
    @CsvSource({
        "INNER, many, few, a.k = b.k, 1",
        "INNER, few, many, a.k IS NOT DISTINCT FROM b.k AND a.v < b.v, 2",
        "INNER, few, few, a.id < b.id, 2",
        "LEFT, many, few, a.k = b.k AND a.v < b.v, 2",
        "LEFT, few, many, a.k = b.k AND a.v = b.v, 1",
        "RIGHT, many, few, a.k = b.k AND a.v < b.v, 1",
        "FULL, few, many, a.k = b.k AND a.v <> b.v, 2",
    })
    void pairs(String type, String left, String right, String condition, int parallelism) {
        compare(
                "SELECT a.id AS l, b.id AS r, CHAR_LENGTH(a.pad || b.pad) AS pad FROM %s a " + type
                        + " JOIN %s b ON %s",
                left,
                right,
                condition,
                parallelism);
    }

    @ParameterizedTest
    @CsvSource({
        "EXISTS, few, many, a.k = b.k AND a.v < b.v, 1",
        "EXISTS, many, few, a.k = b.k, 2",
        "NOT EXISTS, few, many, a.k = b.k AND a.v < b.v, 2",
        "NOT EXISTS, many, few, a.k = b.k, 1",
    })
    void filters(String test, String left, String right, String condition, int parallelism) {
        compare(
                "SELECT a.id AS l, a.v AS r FROM %s a WHERE " + test + " (SELECT 1 FROM %s b WHERE %s)",
                left,
                right,
                condition,
                parallelism);
    }

    private static void compare(String query, String left, String right, String condition, int parallelism) {
        String whole = condition + " AND a.window_start = b.window_start AND a.window_end = b.window_end";
        String windowed = query.formatted(WINDOWS.formatted(left), WINDOWS.formatted(right), whole);
        String order = " ORDER BY l NULLS LAST, r NULLS LAST";
        assertThat(WEIR.run("EXPLAIN " + windowed)).contains("WeirWindowJoin");
        assertThat(WEIR.run("SET 'parallelism.default' = '" + parallelism + "'; " + windowed + order))
                .isEqualTo(WEIR.run(query.formatted(BINS.formatted(left), BINS.formatted(right), whole) + order))
                .matches(rows -> rows.lines().count() > 50);
    }

    @AfterAll
    static void dropWhatItMade() {
        WEIR.dropEverything();
    }
}
