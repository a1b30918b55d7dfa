package dev.weir.server.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.Folders;
import dev.weir.server.testing.TestKafka;
import dev.weir.server.testing.WeirClient;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** {@code INSERT} jobs over the stream {@code topic} into targets with no key, where a row that is written twice shows. */
final class Deliveries {
    private static final List<String> JOBS = List.of("to_topic", "to_table", "to_folder");

    /** The table refuses the rows whose ids end so, which must then be listed once. */
    private static final int REFUSED = 7;

    private final TestKafka kafka = TestKafka.shared();
    private final String topic = kafka.topic(2);
    private final Path folder;

    Deliveries(Path folder) {
        this.folder = folder;
    }

    /** The table is reached by the same cable as Weir's own database, and so shares its faults. */
    void start(Deployment deployment) {
        deployment.run("""
                CREATE TABLE delivered (id bigint CHECK (id %% 100 <> %d));
                CREATE TABLE to_topic (id BIGINT) WITH (%s, 'format' = 'csv');
                CREATE TABLE to_table (id BIGINT) WITH ('connector' = 'jdbc', 'table-name' = 'delivered',
                  'url' = 'jdbc:postgresql://127.0.0.1:%d/weir?sslmode=disable', 'username' = 'weir', 'password' = '%s');
                CREATE TABLE to_folder (id BIGINT) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv',
                  'sink.rolling-policy.rollover-interval' = '1 s')
                """.formatted(
                        REFUSED,
                        kafka.options(topic),
                        deployment.cable().port(),
                        deployment.address().password(),
                        folder));
        JOBS.forEach(job -> deployment.run("INSERT INTO " + job + " SELECT id FROM topic"));
    }

    /** @param batches how many of {@link Events}' were sent to the stream */
    void assertEachRowArrivedOnce(WeirClient weir, int batches) {
        JOBS.forEach(job -> weir.run("CALL weir.flush('" + job + "')"));
        // The last row of each batch has no time, and is rejected as it is read.
        List<Long> sent = LongStream.range(0, (long) batches * Events.BATCH_ROWS)
                .filter(id -> (id + 1) % Events.BATCH_ROWS != 0)
                .boxed()
                .toList();
        assertThat(ids(kafka.committed(topic).stream().map(message -> message.value())))
                .as("the topic")
                .isEqualTo(sent);
        assertThat(ids(Folders.lines(folder).stream())).as("the folder").isEqualTo(sent);
        String inTable = weir.run("""
                SELECT id FROM delivered UNION ALL
                SELECT (raw::jsonb ->> 'id')::bigint FROM weir.rejected_rows WHERE name = 'to_table' AND position = 'result'""");
        assertThat(ids(inTable.lines().skip(1)))
                .as("the table, and what it refused")
                .isEqualTo(sent);
        assertThat(weir.run("SELECT rows_written FROM weir.status WHERE name IN ('" + String.join("', '", JOBS)
                        + "') ORDER BY name"))
                .isEqualTo("rows_written\n%d\n%d\n%d\n"
                        .formatted(
                                sent.size(),
                                sent.stream().filter(id -> id % 100 != REFUSED).count(),
                                sent.size()));
    }

    private static List<Long> ids(Stream<String> lines) {
        return lines.map(Long::valueOf).sorted().toList();
    }
}
