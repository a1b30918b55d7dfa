package dev.weir.planner;

import dev.weir.engine.JobContext;
import dev.weir.engine.source.Extent;
import java.util.Map;

/**
 * What a plan is for.
 *
 * @param options the {@code WITH} options of the materialized table or the target, from which the firing is read
 */
public record JobRequest(Purpose purpose, JobContext job, Extent extent, Map<String, String> options) {
    public enum Purpose {
        /** Fills a materialized table, so the result must carry its key. */
        TABLE,
        /** Answers a {@code SELECT} and ends. Its outermost {@code ORDER BY} and {@code LIMIT} are PostgreSQL's. */
        QUERY,
        /** Feeds a stock sink: {@code INSERT INTO}, or the rows that a REST client streams. */
        STOCK_SINK
    }
}
