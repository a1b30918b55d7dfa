package dev.weir.server.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.oracle.Dataset.Mode;
import dev.weir.server.testing.TestWeir;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random queries over random rows, against plain PostgreSQL. Each round has one dataset and ten queries.
 * {@code -Doracle.rounds} sets how many rounds each mode gets, and {@code -Doracle.seed} the first. A query is named
 * after its round and place, and {@code -Doracle.only} takes such a name. {@code -Doracle.refusals=true} prints the queries that are refused.
 */
class OracleTest {
    private static final int QUERIES_PER_ROUND = 10;

    @TempDir
    static Path home;

    private static TestWeir weir;

    @BeforeAll
    static void start() {
        weir = TestWeir.start(home, Map.of());
    }

    @AfterAll
    static void stop() {
        weir.close();
    }

    @Test
    void files(@TempDir Path folder) throws Exception {
        compare(Mode.FILE, 8, folder);
    }

    @Test
    void replays(@TempDir Path folder) throws Exception {
        compare(Mode.REPLAY, 4, folder);
    }

    @Test
    void liveTables(@TempDir Path folder) throws Exception {
        compare(Mode.LIVE, 3, folder);
    }

    private static void compare(Mode mode, int usualRounds, Path folder) throws Exception {
        var findings = new Trial.Findings();
        long first = Long.getLong("oracle.seed", 1);
        int rounds = Integer.getInteger("oracle.rounds", usualRounds);
        for (long round = first; round < first + rounds; round++) {
            long seed = (round * Mode.values().length + mode.ordinal()) * 100;
            var data = new Dataset(mode, seed);
            List<Query> queries = new ArrayList<>();
            for (int place = 1; place <= QUERIES_PER_ROUND; place++) {
                String name = "t" + round + "_" + place;
                if (name.equals(System.getProperty("oracle.only", name))) {
                    queries.add(new Query(name, data, seed + place));
                }
            }
            new Trial(data, queries, findings).run(weir, folder, () -> {
                stop();
                start();
                return weir;
            });
            weir.dropEverything();
            if (round % 10 == 0) {
                System.out.println("Up to seed " + round + ": " + findings);
            }
        }
        System.out.println(mode + ": " + findings);
        assertThat(findings.faults.size()).as("the faults printed above").isZero();
        assertThat(findings.equal - findings.empty)
                .as("queries with rows to compare")
                .isGreaterThan(2 * findings.refused());
    }
}
