package dev.weir.server.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestWeir;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.FileUtils;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a home that 0.1.0 saved with rows waiting in each kind of operator; its {@code statements.sql} tells how. It
 * fails if a stored format, an operator's id or a class name in Flink's state changes, and must never be saved again.
 */
class SavedOperatorsTest {
    private static final Path SAVED =
            Path.of(System.getProperty("weir.checkout"), "gateway/server/src/test/resources/saved-homes/1-operators");

    private static final String STREAMS = """
            WITH RECURSIVE e AS (SELECT * FROM events WHERE id % 2 = 0), o AS (SELECT * FROM events WHERE id % 2 = 1),
            kept AS (SELECT k, min(id) AS id FROM e GROUP BY k
                     UNION SELECT k, (SELECT min(id) FROM e WHERE e.k = kept.k AND e.id >= kept.id + 20) FROM kept)
            """;

    /** Each table's query, as PostgreSQL computes it. An event's id is its second. */
    private static final Map<String, String> ANSWERS = Map.of(
            "summed",
            """
            SELECT a.id, a.total, sum(b.total), count(DISTINCT b.v), percentile_cont(0.5) WITHIN GROUP (ORDER BY b.v),
                   array_agg(b.v ORDER BY b.id) FILTER (WHERE b.id >= a.id - 2)
            FROM (SELECT *, sum(v) OVER (PARTITION BY k ORDER BY id RANGE 20 PRECEDING) AS total FROM e) a
            JOIN (SELECT *, sum(v) OVER (PARTITION BY k ORDER BY id RANGE 20 PRECEDING) AS total FROM e) b ON b.id <= a.id
            GROUP BY a.id, a.total""",
            "counted",
            """
            SELECT k, (place - 4) / 2, ids
            FROM (SELECT k, row_number() OVER w AS place, array_agg(id) OVER w AS ids FROM e
                  WINDOW w AS (PARTITION BY k ORDER BY id ROWS 3 PRECEDING)) numbered
            WHERE place >= 4 AND place % 2 = 0""",
            "once",
            "SELECT id FROM kept WHERE id IS NOT NULL",
            "nearby",
            "SELECT e.id AS a, o.id FROM e FULL JOIN o ON e.k = o.k AND e.v < o.v AND o.id - e.id BETWEEN 0 AND 15",
            "paired",
            "SELECT e.id AS a, o.id FROM e FULL JOIN o ON e.v = o.v AND e.id / 30 = o.id / 30",
            "listed",
            """
            SELECT timestamp '2026-03-02' + start * interval '1 s', k, string_agg(id::text, ',' ORDER BY id),
                   count(DISTINCT v), (array_agg(v ORDER BY id))[greatest(count(*) - 1, 1):]
            FROM e JOIN generate_series(-20, 90, 10) start ON id - start BETWEEN 0 AND 29 GROUP BY start, k""");

    @Test
    void eachGoesOnToTheRightAnswer(@TempDir Path folder) throws Exception {
        Path home = folder.resolve("home");
        Path checkpoints = home.resolve("flink/checkpoints");
        Dumps.restoreInto(
                home, Files.readString(SAVED.resolve("database.sql")).replace("${folder}", folder.toString()));
        FileUtils.copyDirectory(SAVED.resolve("checkpoints").toFile(), checkpoints.toFile());
        Path evens = Files.createDirectory(folder.resolve("evens"));
        Path odds = Files.createDirectory(folder.resolve("odds"));

        try (TestWeir weir = TestWeir.start(home, Map.of())) {
            addTheRest(weir, evens, 0);
            addTheRest(weir, odds, 1);
            ANSWERS.forEach((table, answer) -> {
                String rows = "SELECT t::text AS row FROM (%s) t ORDER BY 1";
                weir.run("CALL weir.advance('" + table + "', '2026-03-03')");
                assertThat(weir.run(rows.formatted("TABLE " + table)))
                        .as(table)
                        .hasLineCount(weir.run(STREAMS + answer).split("\n").length)
                        .isEqualTo(weir.run(STREAMS + rows.formatted(answer)));
            });
        }

        assertThat(idsWithState(checkpoints))
                .as("the ids that later versions must find")
                .contains(
                        "Gate.1@IntervalJoin-1",
                        "Gate.1@OverAggregate-1",
                        "Gate.1@OverAggregate-2",
                        "Gate.1@ProcessTableFunction-1",
                        "Gate.1@WindowJoin-1",
                        "Main.1@IntervalJoin-1",
                        "Main.1@OverAggregate-1",
                        "Main.1@OverAggregate-2",
                        "Main.1@ProcessTableFunction-1",
                        "Main.1@TableSourceScan-1",
                        "Main.1@TableSourceScan-2",
                        "Main.1@WindowAggregate-1",
                        "Main.1@WindowJoin-1",
                        "weir-commit");
    }

    private static void addTheRest(TestWeir weir, Path stream, int parity) throws IOException {
        List<String> lines = weir.run("SELECT * FROM events WHERE id >= 50 AND id % 2 = " + parity + " ORDER BY id")
                .lines()
                .skip(1)
                .toList();
        Files.move(Files.write(stream.resolve(".draft"), lines), stream.resolve("2.csv"));
    }

    private static Set<String> idsWithState(Path checkpoints) throws IOException {
        Set<String> ids = new TreeSet<>();
        for (File file : FileUtils.listFiles(checkpoints.toFile(), null, true)) {
            if (file.getName().equals("_metadata")) {
                try (var in = new DataInputStream(Files.newInputStream(file.toPath()))) {
                    for (OperatorState operator : Checkpoints.loadCheckpointMetadata(
                                    in, SavedOperatorsTest.class.getClassLoader(), file.getParent())
                            .getOperatorStates()) {

                        if (operator.getStates().stream().anyMatch(OperatorSubtaskState::hasState)) {
                            ids.add(operator.getOperatorUid().orElseThrow());
                        }
                    }
                }
            }
        }
        return ids;
    }
}
