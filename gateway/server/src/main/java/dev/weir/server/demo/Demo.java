package dev.weir.server.demo;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.script.ResultStyle;
import dev.weir.server.script.Script;
import dev.weir.server.script.ScriptError;
import dev.weir.server.script.ScriptRunner;
import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.flink.util.ExecutorUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The pipelines of {@code sql/} on generated live events. It is an ordinary client, and works in a schema of its own. */
public final class Demo implements AutoCloseable {
    public static final String SCHEMA = "demo";

    private static final Logger LOG = LoggerFactory.getLogger(Demo.class);
    private static final int BATCH_MILLIS = 1000;
    private static final int STOP_SECONDS = 10;

    private final PostgresAddress weir;
    private final List<EventFeed> feeds = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService feeder = Executors.newSingleThreadScheduledExecutor();

    public Demo(PostgresAddress weir) {
        this.weir = weir;
    }

    /** Makes each pipeline anew, and feeds it as soon as it exists. */
    public void start(BooleanSupplier stopped) throws IOException, SQLException {
        var unused = feeder.scheduleWithFixedDelay(this::feed, BATCH_MILLIS, BATCH_MILLIS, TimeUnit.MILLISECONDS);
        try (ScriptRunner session = connect()) {
            session.run(new Script("demo", "CREATE SCHEMA IF NOT EXISTS " + SCHEMA));
            for (Pipeline pipeline : Pipeline.ALL) {
                if (stopped.getAsBoolean()) {
                    return;
                }
                for (Script script : pipeline.scripts()) {
                    session.run(script);
                }
                Instant now = Instant.now();
                pipeline.streams().forEach(stream -> feeds.add(new EventFeed(stream, pipeline.speed(), now)));
            }
        }
    }

    /** A connection for each round, and no fault ends the feeding: a visitor may drop a stream, or end a session. */
    private void feed() {
        try (ScriptRunner session = connect()) {
            for (EventFeed feed : feeds) {
                Optional<String> insert = feed.next(Instant.now());
                try {
                    session.run(new Script("demo", insert.orElse("")));
                } catch (ScriptError e) {
                    LOG.warn("The demo could not write its events: {}", e.toString());
                }
            }
        } catch (IOException | SQLException | ScriptError e) {
            LOG.warn("The demo could not reach Weir", e);
        }
    }

    private ScriptRunner connect() throws IOException, SQLException {
        var session = new ScriptRunner(weir, Writer.nullWriter(), ResultStyle.CSV, LOG::debug);
        session.run(new Script("demo", "SET search_path = " + SCHEMA));
        return session;
    }

    @Override
    public void close() {
        ExecutorUtils.gracefulShutdown(STOP_SECONDS, TimeUnit.SECONDS, feeder);
    }
}
