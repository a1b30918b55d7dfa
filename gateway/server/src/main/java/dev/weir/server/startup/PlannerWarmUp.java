package dev.weir.server.startup;

import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.slf4j.LoggerFactory;

/** Flink's planner takes seconds to load. Planning a query that never runs lets it do so while PostgreSQL starts. */
final class PlannerWarmUp {
    private static final String TABLE = """
            CREATE TEMPORARY TABLE t (k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
            WITH ('connector' = 'datagen')""";
    private static final String QUERY = """
            SELECT window_start, k, SUM(v) FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
            GROUP BY window_start, window_end, k""";

    /** It loads classes, so once is enough for a process. */
    private static final CompletableFuture<Void> DONE = CompletableFuture.runAsync(
                    PlannerWarmUp::plan,
                    work -> new ExecutorThreadFactory("weir-warm-up")
                            .newThread(work)
                            .start())
            .exceptionally(failure -> {
                LoggerFactory.getLogger(PlannerWarmUp.class).warn("The planner's warm-up failed", failure);
                return null;
            });

    private PlannerWarmUp() {}

    static CompletableFuture<Void> start() {
        return DONE;
    }

    private static void plan() {
        TableEnvironment environment = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        environment.executeSql(TABLE);
        environment.explainSql(QUERY);
    }
}
