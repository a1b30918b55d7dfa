package dev.weir.server.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestWeir;
import dev.weir.server.testing.WeirClient;
import dev.weir.server.trust.Saboteur.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each kind of fault once, or {@code -Dfaults.count} of them. {@code -Dfaults.seed} picks the rows, the order and the
 * moments. {@code -Dfaults.kinds} lists the kinds to take in turn, in which one may stand several times.
 */
class FaultTest {
    private static final long SEED = Long.getLong("faults.seed", 1);
    private static final int COUNT = Integer.getInteger("faults.count", Fault.values().length);
    private static final Duration PACE = Duration.ofMillis(500);

    /** Batches written to each kind of stream, and times that the results were read. */
    private record Tally(int stored, int sent, int files, int looks) {
        int mostBatches() {
            return Math.max(stored, Math.max(sent, files));
        }

        long rows() {
            return (long) (stored + 2 * sent + files) * Events.BATCH_ROWS;
        }
    }

    @FunctionalInterface
    private interface Work {
        void run(Connection connection, int step) throws SQLException, IOException;
    }

    private final Random random = new Random(SEED);

    @Test
    void faultsChangeNoResult(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) throws Exception {
        List<Fault> faults = plan();
        try (Inputs inputs = new Inputs(new Events(SEED), folder.resolve("incoming"))) {
            Tally tally;
            Map<String, List<String>> disturbed;
            try (Deployment deployment = new Deployment(folder.resolve("home"))) {
                deployment.run(inputs.declarations() + Pipelines.all());
                Deliveries deliveries = new Deliveries(folder.resolve("delivered"));
                deliveries.start(deployment);
                tally = feedThrough(faults, deployment, inputs);
                disturbed = Pipelines.finish(deployment, tally.mostBatches());
                assertEveryRowIsAccountedFor(deployment, tally);
                deliveries.assertEachRowArrivedOnce(deployment, tally.sent());
            }
            undisturbed(inputs, tally)
                    .forEach((query, lines) ->
                            assertThat(disturbed.get(query)).as(query).isEqualTo(lines));
            System.out.printf(
                    "Seed %d: no row of %d lost or repeated, and no value gone back in %d reads, through %s%n",
                    SEED,
                    tally.rows(),
                    tally.looks(),
                    faults.stream()
                            .collect(Collectors.groupingBy(fault -> fault, TreeMap::new, Collectors.counting())));
        }
    }

    private List<Fault> plan() {
        String chosen = System.getProperty("faults.kinds");
        List<Fault> kinds = chosen == null
                ? List.of(Fault.values())
                : Stream.of(chosen.split(",")).map(Fault::valueOf).toList();
        List<Fault> faults = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) {
            faults.add(kinds.get(i % kinds.size()));
        }
        Collections.shuffle(faults, random);
        return faults;
    }

    private Tally feedThrough(List<Fault> faults, Deployment deployment, Inputs inputs) throws Exception {
        Witness witness = new Witness();
        try (Repeater storing = new Repeater(PACE, inPostgres(deployment, inputs::store));
                Repeater sending = new Repeater(PACE, Repeater.always(inputs::send));
                Repeater filing = new Repeater(PACE, Repeater.always(inputs::addFile));
                Repeater reading = new Repeater(
                        PACE.dividedBy(2), inPostgres(deployment, (connection, step) -> witness.look(connection)))) {
            Saboteur saboteur = new Saboteur(
                    deployment,
                    random,
                    () -> List.of(storing, sending, filing, reading).forEach(Repeater::check));
            saboteur.awaitRecovery();
            for (int i = 0; i < faults.size(); i++) {
                System.out.printf("Fault %d of %d: %s%n", i + 1, faults.size(), faults.get(i));
                saboteur.inflict(faults.get(i));
                // Otherwise the next fault strikes during the recovery from this one.
                if (random.nextBoolean() || i == faults.size() - 1) {
                    saboteur.awaitRecovery();
                }
            }
            return new Tally(storing.finish(), sending.finish(), filing.finish(), reading.finish());
        }
    }

    /** Tries again while PostgreSQL is unreachable, starting or stopping. */
    private static Repeater.Step inPostgres(Deployment deployment, Work work) {
        return step -> {
            deployment.client().lock();
            try (Connection connection = deployment.connectToPostgres()) {
                work.run(connection, step);
                return true;
            } catch (SQLException e) {
                if (String.valueOf(e.getSQLState()).matches("08...|57P0.")) {
                    return false;
                }
                throw e;
            } finally {
                deployment.client().unlock();
            }
        };
    }

    /** Against what was written, so that a loss which both runs share is found too. */
    private static void assertEveryRowIsAccountedFor(WeirClient weir, Tally tally) {
        assertThat(weir.run("""
                SELECT name, (n + rows_too_late + rows_rejected) / %d.0 = batches AS complete,
                       rows_corrected > 0 AND rows_too_late > 0 AS had_late_rows
                FROM weir.status JOIN (SELECT 'tumbling' AS name, sum(n) AS n, %d AS batches FROM tumbling
                                       UNION ALL SELECT 'sessions', sum(n), %d FROM sessions) counted USING (name)
                ORDER BY 1""".formatted(Events.BATCH_ROWS, tally.stored(), tally.files())))
                .isEqualTo("name,complete,had_late_rows\nsessions,t,t\ntumbling,t,t\n");
        long written = (long) (tally.stored() + tally.sent() + tally.files()) * Events.BATCH_ROWS;
        assertThat(weir.run("""
                SELECT count(DISTINCT (input, id)) + (SELECT rows_rejected FROM weir.status WHERE name = 'every_row') AS kept,
                       count(*) - count(DISTINCT (input, id)) AS repeated
                FROM every_row""")).isEqualTo("kept,repeated\n" + written + ",0\n");
    }

    private static Map<String, List<String>> undisturbed(Inputs inputs, Tally tally) throws SQLException, IOException {
        TestWeir weir = TestWeir.shared();
        try (Connection connection = weir.connect()) {
            weir.run(inputs.declarations() + Pipelines.all());
            for (int batch = 0; batch < tally.stored(); batch++) {
                inputs.store(connection, batch);
            }
            return Pipelines.finish(weir, tally.mostBatches());
        } finally {
            weir.dropEverything();
        }
    }
}
