package dev.weir.server.trust;

import dev.weir.engine.postgres.Sql;
import dev.weir.server.testing.TestKafka;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.postgresql.PGConnection;

/** A live stream of each kind, and writers that put each batch into it once and in order, whatever fails. */
final class Inputs implements AutoCloseable {
    static final String STORED_TABLE = "CREATE TABLE stored " + Events.COLUMNS + ";";

    private static final int PARTITIONS = 3;

    private final TestKafka kafka = TestKafka.shared();
    private final String topic = kafka.topic(1);
    private final String partitionedTopic = kafka.topic(PARTITIONS);
    private final KafkaProducer<String, String> producer = kafka.producer(Map.of(
            "enable.idempotence", true,
            "max.in.flight.requests.per.connection", 1,
            "delivery.timeout.ms", 600_000,
            "max.block.ms", 600_000));
    private final Events events;
    private final Path folder;

    Inputs(Events events, Path folder) throws IOException {
        this.events = events;
        this.folder = Files.createDirectories(folder);
    }

    String declarations() {
        return "CREATE TABLE public.batches_stored (number int PRIMARY KEY);" + STORED_TABLE
                + "CREATE TABLE fleeting " + Events.COLUMNS + ";"
                + topicTable("topic", topic) + topicTable("partitioned", partitionedTopic) + folderTable(folder);
    }

    static String topicTable(String name, String topic) {
        return "CREATE TABLE %s %s WITH (%s, 'format' = 'csv');"
                .formatted(name, Events.COLUMNS, TestKafka.shared().options(topic));
    }

    static String folderTable(Path folder) {
        return """
                CREATE TABLE folder %s
                WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'csv', 'source.monitor-interval' = '500 ms');
                """.formatted(Events.COLUMNS, folder);
    }

    static void copyInto(Connection connection, String csv) throws SQLException, IOException {
        connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY public.stored FROM STDIN (FORMAT csv)", new StringReader(csv));
    }

    /** May be tried again after a failure, even if the batch was committed. */
    void store(Connection connection, int batch) throws SQLException, IOException {
        connection.setAutoCommit(false);
        if (Sql.update(connection, "INSERT INTO public.batches_stored VALUES (?) ON CONFLICT DO NOTHING", batch) == 1) {
            copyInto(connection, events.text(batch));
            // In time order, since a rebuild finds none of a stored stream's rows late.
            Sql.update(connection, """
                    INSERT INTO public.fleeting SELECT n, 'k' || n % 2, n, ?::timestamp + n * interval '1 s'
                    FROM generate_series(3 * ?, 3 * ? + 2) n""", Events.START, batch, batch);
        }
        connection.commit();
    }

    /** To both topics. Waits for a broker that is down. */
    void send(int batch) {
        List<String> lines = events.batch(batch);
        lines.stream()
                .flatMap(line -> List.of(
                        new ProducerRecord<String, String>(topic, 0, null, line),
                        new ProducerRecord<String, String>(
                                partitionedTopic, Math.floorMod(line.hashCode(), PARTITIONS), null, line))
                        .stream())
                .map(producer::send)
                .toList()
                .forEach(TestKafka::await);
    }

    void addFile(int batch) throws IOException {
        Path draft = Files.writeString(folder.resolve(".draft"), events.text(batch));
        Files.move(draft, folder.resolve("%06d.csv".formatted(batch)), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() {
        producer.close();
    }
}
