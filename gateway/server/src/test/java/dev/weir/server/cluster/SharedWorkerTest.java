package dev.weir.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weir.engine.postgres.Connections;
import dev.weir.engine.postgres.DatabaseWatch;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.worker.Worker;
import dev.weir.server.testing.TestPostgres;
import java.io.File;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.runtime.memory.SharedResources;
import org.apache.flink.util.ChildFirstClassLoader;
import org.apache.flink.util.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Jobs in one TaskManager that have class loaders of their own, as they do on a real cluster. */
class SharedWorkerTest {
    private static final int LIMIT = 40;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final PostgresAddress postgres = TestPostgres.newEmptyDatabase();
    private final SharedResources taskManager = new SharedResources();
    private final List<AutoCloseable> opened = new ArrayList<>();

    /** Used through the JDK's interfaces: it lends a connection, or tells of the process that watches for it. */
    public static final class Job implements Callable<Connection>, Consumer<Consumer<Long>>, AutoCloseable {
        private final Worker worker;
        private final PostgresAddress address;
        private AutoCloseable watch;

        public Job(SharedResources taskManager, String url, String user, String password) {
            worker = new Worker(taskManager, "job");
            address = new PostgresAddress(url, user, password);
        }

        @Override
        public Connection call() throws SQLException {
            return Connections.of(worker, address).get();
        }

        @Override
        public void accept(Consumer<Long> listener) {
            watch = new DatabaseWatch<>(worker, address, "test-watch", Job::tellProcess, 0, listener);
        }

        private static void tellProcess(Connection connection, DatabaseWatch<Long> watch)
                throws SQLException, InterruptedException {
            watch.publish(numberFrom(connection, "SELECT pg_backend_pid()"));
            Thread.sleep(Long.MAX_VALUE);
        }

        private static long numberFrom(Connection connection, String query) throws SQLException {
            return Sql.first(connection, query, row -> row.getLong(1)).orElseThrow();
        }

        @Override
        public void close() {
            IOUtils.closeAllQuietly(watch, worker);
        }
    }

    @AfterEach
    void endJobs() {
        IOUtils.closeAllQuietly(opened);
    }

    @Test
    void theyKeepToOneLimitOfConnections() throws Exception {
        Callable<Connection> busy = newJob();
        List<Connection> held = new ArrayList<>();
        while (held.size() < LIMIT) {
            held.add(busy.call());
        }
        Callable<Connection> other = newJob();
        FutureTask<Connection> waiting = new FutureTask<>(other);
        new Thread(waiting).start();
        await().during(Duration.ofMillis(500)).atMost(PATIENCE).until(() -> !waiting.isDone() && sessions() == LIMIT);

        held.get(0).close();
        assertThat(waiting.get().isValid(0)).isTrue();
        assertThat(held.get(1).isValid(0)).isTrue();
        await().atMost(PATIENCE).until(() -> sessions() == LIMIT);

        ((AutoCloseable) busy).close();
        await().atMost(PATIENCE).until(() -> sessions() == 1);
    }

    @Test
    void oneWatchesForAllAndTheNextTakesOver() throws Exception {
        Consumer<Consumer<Long>> first = newJob();
        Consumer<Consumer<Long>> second = newJob();
        AtomicReference<Long> firstHeard = new AtomicReference<>();
        AtomicReference<Long> secondHeard = new AtomicReference<>();
        first.accept(firstHeard::set);
        long process = await().atMost(PATIENCE).until(firstHeard::get, heard -> heard != null);
        second.accept(secondHeard::set);
        assertThat(secondHeard).hasValue(process);
        assertThat(sessions()).isOne();

        ((AutoCloseable) first).close();
        await().atMost(PATIENCE).until(() -> secondHeard.get() != process && sessions() == 1);
        assertThat(firstHeard).hasValue(process);

        ((AutoCloseable) second).close();
        await().atMost(PATIENCE).until(() -> sessions() == 0);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private <T> T newJob() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(new File(entry).toURI().toURL());
        }
        var loader = new ChildFirstClassLoader(
                classPath.toArray(URL[]::new),
                getClass().getClassLoader(),
                CoreOptions.getParentFirstLoaderPatterns(new Configuration()),
                failure -> {});
        Object job = loader.loadClass(Job.class.getName())
                .getConstructors()[0]
                .newInstance(taskManager, postgres.url(), postgres.user(), postgres.password());
        assertThat(job).isNotInstanceOf(Job.class);
        opened.addAll(0, List.of((AutoCloseable) job, loader));
        return (T) job;
    }

    private long sessions() throws SQLException {
        try (Connection connection = postgres.connect()) {
            return Job.numberFrom(
                    connection,
                    "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'weir'");
        }
    }
}
