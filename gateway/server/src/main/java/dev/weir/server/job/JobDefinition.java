package dev.weir.server.job;

import dev.weir.engine.postgres.TableName;
import dev.weir.server.job.QuerySource.StoredQuery;
import java.time.Duration;
import java.util.Map;

/**
 * A materialized table, or an {@code INSERT} named after its target.
 *
 * @param options the {@code WITH} options of the table or the target
 * @param freshness how often a live job commits
 */
public record JobDefinition(TableName name, StoredQuery query, Map<String, String> options, Duration freshness) {
    public static final Duration DEFAULT_FRESHNESS = Duration.ofSeconds(1);
}
