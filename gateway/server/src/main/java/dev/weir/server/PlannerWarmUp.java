package dev.weir.server;

import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;

/** Flink's planner takes seconds to load. Planning a query that never runs lets it do so while PostgreSQL starts. */
final class PlannerWarmUp {
    private static final String TABLE = """
            CREATE TEMPORARY TABLE t (k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
            WITH ('connector' = 'datagen')""";
    private static final String QUERY = """
            SELECT window_start, k, SUM(v) FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
            GROUP BY window_start, window_end, k""";

    private static final CompletableFuture<Void> DONE = new CompletableFuture<>();

    private PlannerWarmUp() {}

    static void start() {
        if (!DONE.isDone()) {
            Thread thread = new Thread(PlannerWarmUp::plan, "weir-warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Planning beside it would only do the same work twice. */
    static void await() {
        DONE.join();
    }

    private static void plan() {
        try {
            TableEnvironment environment = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
            environment.executeSql(TABLE);
            environment.explainSql(QUERY);
        } catch (RuntimeException e) {
            Logger.getLogger(PlannerWarmUp.class.getName()).log(Level.WARNING, "The planner's warm-up failed", e);
        } finally {
            DONE.complete(null);
        }
    }
}
