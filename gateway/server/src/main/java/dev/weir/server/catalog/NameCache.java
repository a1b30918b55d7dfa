package dev.weir.server.catalog;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.function.ExactOperation.Kind;
import dev.weir.engine.postgres.Sql;
import dev.weir.planner.statement.FunctionNames;
import dev.weir.server.sql.FlinkNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The names that decide where a statement goes, kept in memory. */
public final class NameCache implements FlinkNames, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(NameCache.class);

    /** Flink's DDL refreshes at once. This catches PostgreSQL's, such as a dropped schema or a new function. */
    private static final long REFRESH_SECONDS = 2;

    private final Store store;

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new ExecutorThreadFactory("weir-names"));

    /** Listing these loads much of the planner, which is no reason to hold up the start. */
    private final CompletableFuture<Set<String>> builtIn = CompletableFuture.supplyAsync(FunctionNames::names, timer);

    private volatile Map<String, Map<String, Kind>> relations = Map.of();
    /** The schemas of each function that a user gave Flink. */
    private volatile Map<String, List<String>> created = Map.of();

    private volatile Set<String> takenByPostgres = Set.of();
    private final Set<String> postgresOwn;

    public NameCache(Store store) {
        this.store = store;
        store.change(Declarations::forgetDropped);
        postgresOwn = Set.copyOf(store.list("""
                SELECT proname::text FROM pg_proc WHERE pronamespace = 'pg_catalog'::regnamespace
                UNION SELECT typname FROM pg_type WHERE typnamespace = 'pg_catalog'::regnamespace
                UNION SELECT word FROM pg_get_keywords() WHERE word <> 'if'""", row -> row.getString(1)));
        refresh();
        timer.scheduleWithFixedDelay(this::refresh, REFRESH_SECONDS, REFRESH_SECONDS, TimeUnit.SECONDS);
    }

    /** Keeps the old names while PostgreSQL is away. */
    @Override
    public synchronized void refresh() {
        try {
            Map<String, Map<String, Kind>> fresh = new HashMap<>();
            store.list(
                    """
                    SELECT c.relname, n.nspname, d.kind FROM weir.definitions d
                    JOIN pg_class c ON c.oid = d.relation JOIN pg_namespace n ON n.oid = c.relnamespace
                    UNION ALL SELECT table_name, schema_name, 'MATERIALIZED_TABLE' FROM weir.jobs
                    WHERE published AND kind = 'table'""",
                    row -> fresh.computeIfAbsent(Names.fold(row.getString(1)), name -> new HashMap<>())
                                    .put(row.getString(2), Kind.valueOf(row.getString(3)))
                            == null);
            relations = fresh;
            created = store.map(
                    "SELECT name, array_agg(nspname::text) FROM weir.functions JOIN pg_namespace ON nspname = namespace GROUP BY 1",
                    row -> row.getString(1),
                    row -> Sql.strings(row, 2));
            // Objects that came with PostgreSQL have lower numbers.
            takenByPostgres =
                    Set.copyOf(store.list("SELECT proname FROM pg_proc WHERE oid >= 16384", row -> row.getString(1)));
        } catch (WeirException e) {
            LOG.debug("The catalog's names were not refreshed", e);
        }
    }

    @Override
    public Map<String, Kind> relationsNamed(String name) {
        return relations.getOrDefault(name, Map.of());
    }

    @Override
    public boolean isFunction(@Nullable String schema, String name) {
        if (postgresOwn.contains(name)) {
            return false;
        }
        List<String> schemas = created.getOrDefault(name, List.of());
        return takenByPostgres.contains(name)
                ? schemas.stream().anyMatch(each -> schema == null || schema.equalsIgnoreCase(each))
                : !schemas.isEmpty() || builtIn.join().contains(name);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
