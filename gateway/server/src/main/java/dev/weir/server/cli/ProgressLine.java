package dev.weir.server.cli;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.flink.shaded.guava33.com.google.common.base.Stopwatch;
import org.slf4j.LoggerFactory;

/** Shows how a long run is going, and at its end the totals of the live jobs that it made. Other jobs give their own. */
final class ProgressLine implements AutoCloseable {
    private static final Duration QUIET_START = Duration.ofSeconds(2);
    private static final Duration INTERVAL = Duration.ofMillis(500);

    private static final String SINCE_START = "now() - ? * interval '1 millisecond'";
    private static final String ROWS_SO_FAR =
            "SELECT coalesce(sum(rows_so_far), 0) FROM weir.jobs WHERE NOT published AND created_at >= " + SINCE_START;
    private static final String TOTALS = """
            SELECT name, rows_in, rows_too_late, rows_rejected, rows_written FROM weir.status
            WHERE live AND name IN (SELECT name FROM weir.jobs WHERE created_at >= %s)
            ORDER BY name""".formatted(SINCE_START);

    private final PostgresAddress server;
    private final Supplier<String> place;
    private final Stopwatch clock = Stopwatch.createStarted();
    private final CountDownLatch finished = new CountDownLatch(1);
    private final Thread thread = new Thread(this::watch, "weir-progress");

    /** Does nothing unless a person is watching. */
    ProgressLine(PostgresAddress server, Supplier<String> place) {
        this.server = server;
        this.place = place;
        if (Terminal.isWatched()) {
            thread.start();
        }
    }

    private void watch() {
        try {
            if (!finishesWithin(QUIET_START)) {
                try (Connection connection = server.connect()) {
                    do {
                        show(connection);
                    } while (!finishesWithin(INTERVAL));
                    showTotals(connection);
                }
            }
        } catch (SQLException | InterruptedException e) {
            LoggerFactory.getLogger(ProgressLine.class).info("Progress could not be read", e);
        } finally {
            Terminal.progress("");
        }
    }

    private void show(Connection connection) throws SQLException {
        long rows = Sql.first(
                        connection,
                        ROWS_SO_FAR,
                        row -> row.getLong(1),
                        clock.elapsed().toMillis())
                .orElse(0L);
        Terminal.progress(place.get() + "  " + clock.elapsed().toSeconds() + " s"
                + (rows == 0 ? "" : String.format(Locale.ROOT, "  %,d rows read", rows)));
    }

    private void showTotals(Connection connection) throws SQLException {
        Sql.list(
                        connection,
                        TOTALS,
                        row -> String.format(
                                Locale.ROOT,
                                "%s: %,d rows read, %,d too late, %,d rejected, %,d written",
                                row.getString(1),
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                row.getLong(5)),
                        clock.elapsed().toMillis())
                .forEach(Terminal::say);
    }

    private boolean finishesWithin(Duration time) throws InterruptedException {
        return finished.await(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() throws InterruptedException {
        finished.countDown();
        thread.join();
    }
}
