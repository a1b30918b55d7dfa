package dev.weir.server.trust;

import dev.weir.broker.KafkaBroker;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.script.ScriptError;
import dev.weir.server.testing.TestKafka;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;

/** Brings faults upon a deployment, at moments that follow from a seed. */
final class Saboteur {
    enum Fault {
        KILL,
        KILL_BETWEEN_CHECKPOINT_AND_COMMIT,
        POSTGRES_RESTART,
        POSTGRES_CRASH,
        BROKER_RESTART,
        CUT,
        CUT_BEFORE_COMMIT_IS_ACKNOWLEDGED,
        FAILOVER,
        REBUILD,
        KILL_DURING_REBUILD
    }

    private final Deployment deployment;
    private final Random random;
    private final Runnable check;

    /** @param check ends a wait early by raising a failure that was found elsewhere */
    Saboteur(Deployment deployment, Random random, Runnable check) {
        this.deployment = deployment;
        this.random = random;
        this.check = check;
    }

    /** Returns once whatever was taken down is up again. The jobs may still be recovering. */
    void inflict(Fault fault) throws Exception {
        letTimePass();
        switch (fault) {
            case KILL -> {
                deployment.killWeir();
                deployment.startWeir();
            }
            case KILL_BETWEEN_CHECKPOINT_AND_COMMIT -> {
                killWhileCommitting();
                deployment.startWeir();
            }
            case POSTGRES_RESTART -> {
                deployment.stopPostgres();
                letTimePass();
                deployment.startPostgres();
            }
            case POSTGRES_CRASH -> {
                deployment.crashPostgres();
                deployment.startPostgres();
            }
            case BROKER_RESTART -> {
                KafkaBroker broker = TestKafka.shared().broker();
                if (random.nextBoolean()) {
                    broker.kill();
                } else {
                    broker.stop();
                }
                broker.resume();
            }
            case CUT -> deployment.cable().cut();
            case CUT_BEFORE_COMMIT_IS_ACKNOWLEDGED -> {
                CompletableFuture<Void> cut = deployment.cable().cutAtNextCommit();
                await("a commit", cut::isDone);
            }
            case FAILOVER -> deployment.failOver(() -> IntStream.range(0, 4).forEach(i -> letTimePass()));
            case REBUILD -> {
                String rebuild = nextRebuild();
                await("a rebuild", () -> succeeds(rebuild));
            }
            case KILL_DURING_REBUILD -> {
                String rebuild = nextRebuild();
                CompletableFuture<Boolean> running = CompletableFuture.supplyAsync(() -> succeeds(rebuild));
                IntStream.range(0, random.nextInt(10)).forEach(i -> letTimePass());
                deployment.killWeir();
                running.exceptionally(cutOff -> false).join();
                deployment.startWeir();
            }
        }
    }

    /** Waits until every job has committed more rows. */
    void awaitRecovery() throws SQLException {
        try (Connection connection = deployment.connectToPostgres()) {
            Map<String, Long> before = rowsIn(connection);
            await(
                    "every job to commit",
                    () -> rowsIn(connection).entrySet().stream()
                            .allMatch(job -> job.getValue() > before.get(job.getKey())));
        }
    }

    /** The table whose stream loses rows, and then one of the others. */
    private String nextRebuild() {
        return Pipelines.EXPIRE
                + Pipelines.rebuild(Pipelines.HISTORY)
                + Pipelines.rebuild(Pipelines.REPEATABLE.get(random.nextInt(Pipelines.REPEATABLE.size())));
    }

    /** It may fail while Weir recovers from the fault before. */
    private boolean succeeds(String script) {
        try {
            deployment.run(script);
            return true;
        } catch (ScriptError e) {
            if (!e.toString()
                    .matches("(?s).*(unreachable|yet to read|failed over|latest commits|[Cc]onnection|I/O).*")) {
                throw e;
            }
            System.out.println("The rebuild is tried again: " + e.getMessage());
            return false;
        }
    }

    /** A commit follows its checkpoint, and writes this table after its results and late rows. */
    private void killWhileCommitting() throws SQLException {
        try (Connection obstacle = deployment.connectToPostgres()) {
            Sql.execute(obstacle, "BEGIN; LOCK weir.job_partitions IN SHARE MODE");
            await(
                    "a commit to wait",
                    () -> Sql.first(
                                    obstacle,
                                    "SELECT FROM pg_locks WHERE relation = 'weir.job_partitions'::regclass AND NOT granted",
                                    row -> true)
                            .isPresent());
            letTimePass();
            deployment.killWeir();
        }
    }

    /** Waits for nothing: it moves what comes next to any point between two checkpoints. */
    private void letTimePass() {
        Awaitility.await()
                .pollDelay(Duration.ofMillis(random.nextInt(1000)))
                .forever()
                .until(() -> true);
    }

    private void await(String what, Callable<Boolean> condition) {
        Awaitility.await(what)
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .atMost(Duration.ofMinutes(5))
                .until(() -> {
                    check.run();
                    return condition.call();
                });
    }

    private static Map<String, Long> rowsIn(Connection connection) throws SQLException {
        return Sql.list(
                        connection,
                        "SELECT name, rows_in FROM weir.status",
                        row -> Map.entry(row.getString(1), row.getLong(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
