package dev.weir.planner;

import dev.weir.engine.JobContext;
import dev.weir.engine.reader.Extent;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a plan is for.
 *
 * @param options the {@code WITH} options of the materialized table or the target, from which the firing is read
 * @param storedPlan what {@link PlannedJob#storedPlan} gave when the job was created, to use instead of optimizing
 */
public record JobRequest(
        Purpose purpose,
        JobContext job,
        Extent extent,
        Map<String, String> options,
        @Nullable String storedPlan) {
    public JobRequest(Purpose purpose, JobContext job, Extent extent, Map<String, String> options) {
        this(purpose, job, extent, options, null);
    }

    public enum Purpose {
        /** Fills a materialized table, so the result must carry its key. */
        TABLE,
        /** Answers a {@code SELECT} and ends. Its outermost {@code ORDER BY} and {@code LIMIT} are PostgreSQL's. */
        QUERY,
        /** Sends its rows on as changes: to the target of {@code INSERT INTO}, or to a REST client that streams them. */
        CHANGELOG
    }
}
