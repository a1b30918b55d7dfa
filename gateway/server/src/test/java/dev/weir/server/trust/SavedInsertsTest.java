package dev.weir.server.trust;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.testing.Folders;
import dev.weir.server.testing.TestKafka;
import dev.weir.server.testing.TestPostgres;
import dev.weir.server.testing.TestWeir;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.admin.NewTopic;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a home in which version 0.1.0 left {@code INSERT} jobs mid-window, each with the state of a stock sink. They
 * sum the topic's rows by 10 s, and the one that writes a folder does so by the minute.
 */
class SavedInsertsTest {
    private static final Path SAVED =
            Path.of(System.getProperty("weir.checkout"), "gateway/server/src/test/resources/saved-homes/1-inserts");
    private static final String TOPIC_ID = "${the-id-of-the-topic}";
    private static final String[] BEFORE = {
        "a,1,2026-03-02 00:00:01", "a,2,2026-03-02 00:00:11", "b,4,2026-03-02 00:00:12"
    };

    private final TestKafka kafka = TestKafka.shared();

    @Test
    void theyGoOnAsTheyWere(@TempDir Path folder) throws Exception {
        String topicId = createTopic("saved_input");
        createTopic("saved_alerts");
        createTopic("saved_latest");
        kafka.send("saved_input", 0, BEFORE);
        PostgresAddress target = TestPostgres.newEmptyDatabase();
        try (Connection connection = target.connect()) {
            Sql.execute(
                    connection,
                    "CREATE TABLE public.keyed (w timestamp PRIMARY KEY, total int); CREATE TABLE public.keyless (w timestamp, total int)");
        }
        Path home = folder.resolve("home");
        Dumps.restoreInto(
                home,
                Files.readString(SAVED.resolve("database.sql"))
                        .replace("${folder}", folder.toString())
                        .replace("${kafka}", kafka.address())
                        .replace("${url}", target.url())
                        .replace("${password}", target.password())
                        .replace(TOPIC_ID, topicId));
        for (File saved : FileUtils.listFiles(SAVED.resolve("checkpoints").toFile(), null, true)) {
            Path file = home.resolve("flink").resolve(SAVED.relativize(saved.toPath()));
            Files.createDirectories(file.getParent());
            Files.writeString(
                    file, Files.readString(saved.toPath(), ISO_8859_1).replace(TOPIC_ID, topicId), ISO_8859_1);
        }
        kafka.send("saved_input", 0, "a,8,2026-03-02 00:00:13");

        try (TestWeir weir = TestWeir.start(home, Map.of());
                Connection connection = target.connect()) {
            for (String job : List.of("alerts", "latest", "keyed", "keyless", "files")) {
                weir.run("CALL weir.advance('" + job + "', '2026-03-02 00:01')");
            }
            assertThat(kafka.read("saved_alerts", 1)).containsExactly("\"2026-03-02 00:00:10\",14");
            assertThat(kafka.read("saved_latest", 1)).containsExactly("a,11");
            assertThat(Sql.list(connection, "SELECT total FROM public.keyless", row -> row.getInt(1)))
                    .containsExactly(14);
            // It is keyed otherwise than its query, which a new job could not be.
            assertThat(Sql.list(connection, "SELECT total FROM public.keyed", row -> row.getInt(1)))
                    .singleElement()
                    .isIn(4, 10);
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(Folders.lines(folder.resolve("out")))
                            .containsExactly("\"2026-03-02 00:00:00\",15"));
        }
    }

    private String createTopic(String name) {
        String id = TestKafka.await(kafka.admin()
                        .createTopics(List.of(new NewTopic(name, 1, (short) 1)))
                        .topicId(name))
                .toString();
        kafka.awaitLeaders(name, 1);
        return id;
    }
}
