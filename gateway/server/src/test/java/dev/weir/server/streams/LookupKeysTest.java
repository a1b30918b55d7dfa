package dev.weir.server.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.SqlText;
import dev.weir.server.testing.TestWeir;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A lookup finds the rows that PostgreSQL finds for the key, whatever the type of the column. */
class LookupKeysTest {
    private static final TestWeir WEIR = TestWeir.shared();

    /** {@code same} is the stored value, perhaps spelled differently, and {@code other} is not it, or no value at all. */
    private record Key(String postgres, String flink, String stored, String same, String other) {
        static Key text(String postgres, String stored, String same, String other) {
            return new Key(postgres, "STRING", stored, same, other);
        }
    }

    private static final String UUID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
    private static final List<Key> KEYS = List.of(
            Key.text("uuid", UUID, UUID.toUpperCase(Locale.ROOT), "no uuid"),
            Key.text("uuid_domain", UUID, UUID.replace("-", ""), ""),
            Key.text("char(5)", "ab", "ab   ", "AB"),
            Key.text("char(2)", "ab", "ab", "abc"),
            Key.text("varchar(2)", "ab", "ab", "ab "),
            Key.text("text", "Việt", "Việt", "việt"),
            Key.text("more.citext", "Lan", "LAN", "Lam"),
            Key.text("more.mood", "low", "low", "no mood"),
            Key.text("mood_domain", "low", "low", "no mood"),
            Key.text("inet", "10.0.0.1", "10.0.0.1", "10.0.0"),
            Key.text("cidr", "10.1.0.0/16", "10.1.0.0/16", "10.1.0.0/24"),
            Key.text("macaddr", "08:00:2b:01:02:03", "08-00-2B-01-02-03", "08"),
            Key.text("jsonb", "{\"a\": 1, \"b\": 2}", "{\"b\":2,\"a\":1.0}", "{"),
            Key.text("json", "{\"a\":1}", "{\"a\":1}", "{"),
            Key.text("interval", "1 day", "24 hours", "soon"),
            Key.text("timetz", "08:00+02", "08:00:00+02:00", "25:00"),
            Key.text("bit(3)", "101", "101", "1011"),
            Key.text("int4range", "[1,3)", "[1,2]", "[3,1]"),
            Key.text("tsquery", "a & b", "a&b", "a &"),
            Key.text("pair", "(1,a)", "(1,a)", "("),
            new Key("boolean", "BOOLEAN", "true", "true", "false"),
            new Key("smallint", "INT", "7", "7", "65543"),
            new Key("integer", "BIGINT", "7", "7", "4294967303"),
            new Key("bigint", "INT", "7", "7", "8"),
            new Key("int_domain", "INT", "7", "7", "-7"),
            new Key("oid", "BIGINT", "7", "7", "-7"),
            new Key("numeric", "DECIMAL(10, 3)", "1.5", "1.500", "1.501"),
            new Key("numeric", "INT", "2.0", "2", "3"),
            new Key("numeric(6, 2)", "DECIMAL(10, 3)", "1.50", "1.5", "1.501"),
            new Key("money", "DECIMAL(10, 2)", "1.50", "1.5", "1.51"),
            new Key("real", "FLOAT", "0.1", "0.1", "0.2"),
            new Key("double precision", "DOUBLE", "0", "-0", "1e-300"),
            new Key("bytea", "BYTES", "\\x00ff", "\\x00ff", "\\x00"),
            new Key("date", "DATE", "1500-03-01", "1500-03-01", "1500-03-11"),
            new Key("time", "TIME(3)", "17:41:44.747", "17:41:44.747", "17:41:44"),
            new Key(
                    "timestamp",
                    "TIMESTAMP(6)",
                    "2026-03-08 02:30:00.000001",
                    "2026-03-08 02:30:00.000001",
                    "2026-03-08 02:30"),
            new Key(
                    "timestamptz",
                    "TIMESTAMP_LTZ(3)",
                    "2026-03-02 08:00Z",
                    "2026-03-02 15:00+07",
                    "2026-03-02 08:00+07"),
            new Key("int[]", "ARRAY<INT>", "{1,2}", "{1,2}", "{2,1}"),
            new Key("date[]", "ARRAY<DATE>", "{2026-03-02}", "{2026-03-02}", "{}"));

    @AfterEach
    void tidy() {
        WEIR.dropEverything();
    }

    @Test
    void aKeyMatchesAsAValueOfItsColumn() {
        WEIR.run("""
                CREATE SCHEMA more;
                CREATE EXTENSION citext SCHEMA more;
                CREATE TYPE more.mood AS ENUM ('low', 'high');
                CREATE TYPE pair AS (n int, t text);
                CREATE DOMAIN uuid_domain AS uuid;
                CREATE DOMAIN mood_domain AS more.mood;
                CREATE DOMAIN int_domain AS int CHECK (VALUE > 0);
                CREATE TABLE d (%s, found boolean);
                CREATE TABLE s (%s, ts TIMESTAMP(3), now_time AS PROCTIME(), WATERMARK FOR ts AS ts);
                INSERT INTO d VALUES (%s, true);
                INSERT INTO s VALUES (%s, '2026-03-01'), (%s, '2026-03-02');
                INSERT INTO s (ts) VALUES ('2026-03-03');
                """.formatted(
                        each(", ", i -> "k" + i + " " + KEYS.get(i).postgres()),
                        each(", ", i -> "k" + i + " " + KEYS.get(i).flink()),
                        each(", ", i -> SqlText.literal(KEYS.get(i).stored())),
                        each(", ", i -> SqlText.literal(KEYS.get(i).same())),
                        each(", ", i -> SqlText.literal(KEYS.get(i).other()))));
        String found = WEIR.run(each(
                " UNION ALL ",
                i -> ("SELECT %1$d AS k, ts FROM s"
                                + " JOIN d FOR SYSTEM_TIME AS OF s.now_time AS d ON d.k%1$d = s.k%1$d")
                        .formatted(i)));
        assertThat(found.lines().skip(1))
                .containsExactlyInAnyOrderElementsOf(
                        each("\n", i -> i + ",2026-03-01 00:00:00").lines().toList());
    }

    @Test
    void aViewThatFailsIsNotTakenForNoMatch() {
        WEIR.run("""
                CREATE TABLE unparsed (k int, v text);
                INSERT INTO unparsed VALUES (1, 'one');
                CREATE VIEW parsed AS SELECT k, v::int AS v FROM unparsed;
                """);
        assertThatThrownBy(() -> WEIR.run("""
                        SELECT p.v FROM (SELECT k, PROCTIME() AS now_time FROM unparsed) AS r
                        LEFT JOIN parsed FOR SYSTEM_TIME AS OF r.now_time AS p ON p.k = r.k""")).hasMessageContaining("invalid input syntax for type integer");
    }

    private static String each(String separator, IntFunction<String> part) {
        return IntStream.range(0, KEYS.size()).mapToObj(part).collect(Collectors.joining(separator));
    }
}
