package dev.weir.server.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestKafka;
import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the scripts that each pipeline's header names. Its file under pipelines/ then works the answers out in plain
 * PostgreSQL, as views named expected_<i>table</i>.
 */
class PipelinesTest {
    private static final Path CHECKOUT = Path.of(System.getProperty("weir.checkout"));
    private static final Path EXPECTED = CHECKOUT.resolve("gateway/server/src/test/resources/pipelines");
    private static final String COMMAND = "./weir run ";

    private final TestWeir weir = TestWeir.shared();

    static Stream<String> folders() {
        return Pipeline.ALL.stream().map(Pipeline::folder);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("folders")
    void equalsPlainPostgres(String folder) throws IOException {
        String report = weir.run(scriptsNamedBy("sql/" + folder + "/pipeline.sql"));

        assertThat(report).isEqualTo(Files.readString(EXPECTED.resolve(folder + ".csv")));
        weir.run(Files.readString(EXPECTED.resolve(folder + ".sql")));
        List<String> tables = rows("SELECT substr(viewname, 10) FROM pg_views WHERE viewname ~ '^expected_'");
        assertThat(tables).isNotEmpty();
        for (String table : tables) {
            assertThat(rows("TABLE " + table))
                    .as(table)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(rows("TABLE expected_" + table));
        }
    }

    @Test
    void sendsVelocityAlertsToKafkaAndCanBeRunAgain() throws IOException {
        TestKafka kafka = TestKafka.shared();
        String topic = kafka.topic(1);
        String scripts = scriptsNamedBy("sql/velocity-fraud/kafka/alerts.sql");
        assertThat(scripts).contains("'localhost:9092'", "'velocity-alerts'");

        weir.run(scripts.replace("localhost:9092", kafka.address()).replace("velocity-alerts", topic));

        List<String> alerts = rows("SELECT format('%s %s', account_id, txns) FROM velocity_alerts");
        assertThat(kafka.read(topic, alerts.size()))
                .map(message -> message.replaceAll(".*\"account_id\":(\\d+),\"txns\":(\\d+).*", "$1 $2"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(alerts);
        assertThat(weir.run(scriptsNamedBy("sql/velocity-fraud/pipeline.sql")))
                .isEqualTo(Files.readString(EXPECTED.resolve("velocity-fraud.csv")));
    }

    @Test
    void theDisorderReportForetellsTheRowsThatAreTooLate() throws IOException {
        String report = weir.run(scriptsNamedBy("sql/disorder.sql"));

        // The pipeline allows 120 s: a minute of delay and one of lateness.
        String missed = rows("""
                SELECT round(100.0 * rows_too_late / rows_in, 2)::float8 FROM weir.status WHERE name = 'branch_volume'""").get(0);
        assertThat(report.lines()).anyMatch(line -> line.startsWith("120,") && line.endsWith("," + missed));
        assertThat(report).endsWith(Files.readString(EXPECTED.resolve("disorder.csv")));
    }

    @AfterEach
    void dropWhatItMade() {
        weir.dropEverything();
    }

    private List<String> rows(String query) {
        return weir.run(query).lines().skip(1).toList();
    }

    /** The text of the files on the header's command line, with wildcards expanded as a shell would. */
    private static String scriptsNamedBy(String script) throws IOException {
        String header = Files.readString(CHECKOUT.resolve(script));
        int start = header.indexOf(COMMAND) + COMMAND.length();
        StringBuilder text = new StringBuilder();
        for (String argument :
                header.substring(start, header.indexOf('\n', start)).split(" ")) {
            Path pattern = CHECKOUT.resolve(argument);
            TreeSet<Path> files = new TreeSet<>();
            try (DirectoryStream<Path> matches = Files.newDirectoryStream(
                    pattern.getParent(), pattern.getFileName().toString())) {
                matches.forEach(files::add);
            }
            assertThat(files).as(argument).isNotEmpty();
            for (Path file : files) {
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }
}
