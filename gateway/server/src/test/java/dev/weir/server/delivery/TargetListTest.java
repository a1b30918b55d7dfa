package dev.weir.server.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.server.testing.Folders;
import dev.weir.server.testing.TestKafka;
import dev.weir.server.testing.TestWeir;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.factories.SerializationFormatFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds each connector and format that {@code INSERT INTO} writes to the same promise. */
class TargetListTest {
    private final TestWeir weir = TestWeir.shared();
    private final TestKafka kafka = TestKafka.shared();

    @TempDir
    Path folder;

    @AfterEach
    void dropWhatItMade() {
        weir.dropEverything();
    }

    /** @param shape a row as the target holds it, with # for its count */
    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            jdbc         | keyless       | #
            jdbc         | keyed         | #
            kafka        | json          | {"n":#}
            kafka        | csv           | #
            kafka        | raw           | #
            kafka        | debezium-json | {"before":null,"after":{"n":#},"op":"c"}
            kafka        | canal-json    | {"data":[{"n":#}],"type":"INSERT"}
            kafka        | maxwell-json  | {"data":{"n":#},"type":"insert"}
            kafka        | ogg-json      | {"before":null,"after":{"n":#},"op_type":"I"}
            upsert-kafka | json          | {"n":#}
            upsert-kafka | csv           | #
            upsert-kafka | raw           | #
            filesystem   | json          | {"n":#}
            filesystem   | csv           | #
            filesystem   | debezium-json | {"before":null,"after":{"n":#},"op":"c"}
            filesystem   | canal-json    | {"data":[{"n":#}],"type":"INSERT"}
            filesystem   | maxwell-json  | {"data":{"n":#},"type":"insert"}
            filesystem   | ogg-json      | {"before":null,"after":{"n":#},"op_type":"I"}
            blackhole    | none          |
            """)
    void keepsThePromise(String connector, String format, String shape) {
        boolean keyed = format.equals("keyed") || connector.equals("upsert-kafka");
        Supplier<List<String>> held = declare(connector, format, keyed);
        weir.run("""
                CREATE TABLE s (v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                INSERT INTO target SELECT %s SUM(v) FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)
                GROUP BY window_start, window_end;
                INSERT INTO s VALUES (1, '1969-12-31 23:59:59'), (1, '1970-01-01 00:00:00'), (100, '1970-01-01 00:00:01'),
                  (2, '1970-01-01 00:00:10');
                CALL weir.flush('target')""".formatted(keyed ? "window_start," : ""));
        assertThat(held.get()).isEqualTo(rows(shape, "1"));

        weir.run("""
                ALTER MATERIALIZED TABLE target SUSPEND;
                INSERT INTO s VALUES (3, '1970-01-01 00:00:11'), (4, '1970-01-01 00:00:02');
                ALTER MATERIALIZED TABLE target RESUME;
                CALL weir.advance('target', '1970-01-01 00:00:20')""");
        assertThat(held.get()).isEqualTo(rows(shape, "1", "5"));
        assertThat(weir.run("""
                        SELECT rows_in, rows_too_late, rows_rejected, rows_written FROM weir.status WHERE name = 'target';
                        SELECT raw::jsonb ->> 'n' AS rejected FROM weir.rejected_rows WHERE name = 'target';
                        SELECT data ->> 'v' AS late FROM weir.late_rows WHERE name = 'target'"""))
                .isEqualToIgnoringWhitespace(
                        "rows_in,rows_too_late,rows_rejected,rows_written 6,1,1,2 rejected 101 late 4");

        weir.run("INSERT INTO s VALUES (6, '1970-01-01 00:00:20'), (7, '1970-01-01 00:00:30'); STOP JOB 'target'");
        assertThat(held.get()).isEqualTo(rows(shape, "1", "5", "6"));
    }

    private static List<String> rows(String shape, String... counts) {
        String text = shape != null && shape.startsWith("{") ? "\"%s\"" : "%s";
        return shape == null
                ? List.of()
                : Stream.of(counts)
                        .map(n -> shape.replace("#", text.formatted(n)))
                        .toList();
    }

    /** Its column holds two characters, and the result tells what it has been given. */
    private Supplier<List<String>> declare(String connector, String format, boolean keyed) {
        String columns = keyed ? "(w TIMESTAMP(3), n VARCHAR(2), PRIMARY KEY (w) NOT ENFORCED)" : "(n VARCHAR(2))";
        Consumer<String> create = options -> weir.run("CREATE TABLE target " + columns + " WITH (" + options + ")");
        switch (connector) {
            case "jdbc" -> {
                weir.run("CREATE TABLE stored (w timestamp UNIQUE, n text)");
                create.accept(weir.jdbcOptions() + ", 'table-name' = 'stored'");
                return () -> weir.run("SELECT n FROM stored ORDER BY n")
                        .lines()
                        .skip(1)
                        .toList();
            }
            case "filesystem" -> {
                create.accept("'connector' = 'filesystem', 'path' = '" + folder + "', 'format' = '" + format + "'");
                return () -> Folders.lines(folder);
            }
            case "blackhole" -> {
                create.accept("'connector' = 'blackhole'");
                return List::of;
            }
            default -> {
                String topic = kafka.topic(1);
                create.accept(kafka.options(topic).replace("'kafka'", "'" + connector + "'") + ", 'value.format' = '"
                        + format + "'"
                        + (keyed ? ", 'key.format' = 'json', 'value.fields-include' = 'EXCEPT_KEY'" : ""));
                return () -> kafka.committed(topic).stream()
                        .map(message -> message.value())
                        .toList();
            }
        }
    }

    @Test
    void everyOtherConnectorThatShipsIsRefused() {
        List<String> others = shipped(DynamicTableSinkFactory.class).stream()
                .filter(name -> !Set.of("jdbc", "kafka", "upsert-kafka", "filesystem", "blackhole")
                        .contains(name))
                .toList();
        assertThat(others).contains("print");
        for (String connector :
                Stream.concat(others.stream(), Stream.of("datagen")).toList()) {
            assertThatThrownBy(() -> weir.run("CREATE TEMPORARY TABLE t (n INT) WITH ('connector' = '" + connector
                            + "'); INSERT INTO t VALUES (1)"))
                    .hasMessageContaining("can't write to the connector '" + connector + "'")
                    .hasStackTraceContaining("Write to 'jdbc', 'kafka'");
        }
    }

    @Test
    void everyFormatThatShipsIsOnTheList() {
        assertThat(shipped(SerializationFormatFactory.class))
                .containsExactlyInAnyOrder(
                        "json", "csv", "raw", "debezium-json", "canal-json", "maxwell-json", "ogg-json");
    }

    private static List<String> shipped(Class<?> kind) {
        return ServiceLoader.load(Factory.class).stream()
                .filter(provider -> kind.isAssignableFrom(provider.type()))
                .map(provider -> provider.get().factoryIdentifier())
                .toList();
    }
}
