package dev.weir.server.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.Program;
import dev.weir.server.testing.TestWeir;
import dev.weir.server.testing.WeirClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps of docs/backup-and-upgrade.md. */
class BackupTest {
    /** Small state then lies in files of its own, as large state does. */
    private static final Map<String, String> STATE_IN_FILES =
            Map.of("execution.checkpointing.data-inline-threshold", "0");

    private static final String RESULT = "CALL weir.flush('counts'); SELECT * FROM counts t ORDER BY t";

    private final Events events = new Events(1);

    @Test
    void aCopyAndAMovedHomeBothGoOnMidWindow(@TempDir Path folder) throws Exception {
        Path original = folder.resolve("original");
        try (TestWeir weir = TestWeir.start(original, STATE_IN_FILES)) {
            weir.run(Inputs.STORED_TABLE + Pipelines.tumbling("counts", "stored"));
            store(weir, 0, 5);
            weir.run(RESULT);
        }
        List<Path> checkpoints = checkpointFiles(original);
        assertThat(checkpoints).anyMatch(file -> file.getParent().endsWith("shared"));

        Path copy = folder.resolve("copy");
        assertThat(Program.run(new ProcessBuilder("cp", "-a", original.toString(), copy.toString()))
                        .status())
                .isZero();
        String fromCopy = goOn(copy);
        assertThat(checkpointFiles(original))
                .as("the copy leaves the original alone")
                .isEqualTo(checkpoints);
        assertThat(goOn(Files.move(original, folder.resolve("moved")))).isEqualTo(fromCopy);
    }

    private String goOn(Path home) throws SQLException, IOException {
        try (TestWeir weir = TestWeir.start(home, STATE_IN_FILES)) {
            store(weir, 5, 10);
            weir.run("CALL weir.advance('counts', '" + Events.timeAfter(10) + "')");
            assertThat(
                            weir.run(
                                    "SELECT rows_in, (SELECT sum(n) FROM counts) + rows_too_late + rows_rejected AS kept FROM weir.status"))
                    .isEqualTo("rows_in,kept\n1000,1000\n");
            return weir.run(RESULT);
        }
    }

    private void store(WeirClient weir, int from, int to) throws SQLException, IOException {
        try (Connection connection = weir.connect()) {
            for (int batch = from; batch < to; batch++) {
                Inputs.copyInto(connection, events.text(batch));
            }
        }
    }

    private static List<Path> checkpointFiles(Path home) throws IOException {
        try (Stream<Path> files = Files.walk(home.resolve("flink/checkpoints"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
