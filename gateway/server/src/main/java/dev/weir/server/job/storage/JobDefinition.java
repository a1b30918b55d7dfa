package dev.weir.server.job.storage;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.server.planning.StoredQuery;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import org.apache.flink.table.api.config.TableConfigOptions;

/**
 * A materialized table, or an {@code INSERT} named after its target.
 *
 * @param options the {@code WITH} options of the table or the target
 * @param freshness how often a live job commits
 */
public record JobDefinition(TableName name, StoredQuery query, Map<String, String> options, Duration freshness) {
    public static final Duration DEFAULT_FRESHNESS = Duration.ofSeconds(1);

    /** Flink's shortest checkpoint interval. */
    private static final Duration FRESHEST = Duration.ofMillis(10);

    public JobDefinition {
        if (freshness.compareTo(FRESHEST) < 0) {
            throw new WeirException(
                    ErrorCode.INVALID_OPTION, "FRESHNESS must be at least " + FRESHEST.toMillis() + " ms.");
        }
    }

    public ZoneId zone() {
        String zone = query.settings().get(TableConfigOptions.LOCAL_TIME_ZONE.key());
        return zone == null || zone.equals(TableConfigOptions.LOCAL_TIME_ZONE.defaultValue())
                ? ZoneOffset.UTC
                : ZoneId.of(zone);
    }

    public JobDefinition withQuery(StoredQuery other) {
        return new JobDefinition(name, other, options, freshness);
    }
}
