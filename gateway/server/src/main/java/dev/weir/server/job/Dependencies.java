package dev.weir.server.job;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.planner.statement.SqlTokens;
import dev.weir.server.catalog.Definition;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Store;
import dev.weir.server.catalog.TableCopies;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.planning.StoredQuery;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps what a job uses, directly or through views, from being dropped or changed under it. */
public final class Dependencies {
    private final Store store;
    private final Jobs jobs;
    private final List<JobDefinition> starting = new ArrayList<>();

    public Dependencies(Store store, Jobs jobs) {
        this.store = store;
        this.jobs = jobs;
    }

    /** Counts the job as a user while {@code start} runs, since it is published only at the end of that. */
    public <T> T whileStarting(JobDefinition job, Supplier<T> start) {
        synchronized (this) {
            starting.add(job);
        }
        try {
            return start.get();
        } finally {
            synchronized (this) {
                starting.remove(job);
            }
        }
    }

    public synchronized void unlessUsed(String noun, TableName name, Runnable change) {
        requireNoJob(noun, name, job -> true);
        change.run();
    }

    /** The job that is named after it is no obstacle, since that goes with it. */
    public synchronized void unlessRead(String noun, TableName name, Runnable change) {
        requireUnread(noun, name);
        change.run();
    }

    public synchronized void requireUnread(String noun, TableName name) {
        requireNoJob(noun, name, job -> !job.name().equals(name) || starting.contains(job));
    }

    private void requireNoJob(String noun, TableName name, Predicate<JobDefinition> counts) {
        Map<TableName, String> definitions = definitions();
        // A finished INSERT never runs again, but a finished table may be refreshed.
        Stream<JobDefinition> published = jobs.list().stream()
                .filter(job -> job.materialized() || !job.state().equals(JobInfo.FINISHED))
                .map(JobInfo::definition);
        List<TableName> users = Stream.concat(published, starting.stream())
                .filter(counts)
                .filter(job -> namesUsedBy(job.query(), definitions).contains(name))
                .map(JobDefinition::name)
                .distinct()
                .toList();
        if (!users.isEmpty()) {
            String quoted =
                    users.stream().map(job -> "\"" + job + "\"").sorted().collect(Collectors.joining(", "));
            throw new WeirException(
                            ErrorCode.HAS_DEPENDENTS,
                            "The %s \"%s\" is in use by the %s %s."
                                    .formatted(noun, name, users.size() == 1 ? "job" : "jobs", quoted))
                    .withHint("End a job with DROP MATERIALIZED TABLE name, or an INSERT with STOP JOB 'name'.")
                    .near(name.name());
        }
    }

    private static Set<TableName> namesUsedBy(StoredQuery query, Map<TableName, String> definitions) {
        Set<TableName> names = new HashSet<>();
        Deque<String> unread = new ArrayDeque<>(List.of(query.sql()));
        TableCopies.in(query.settings())
                .forEach(table -> unread.add(table.definition().sql()));
        while (!unread.isEmpty()) {
            new SqlTokens(unread.pop())
                    .qualifiedNames().stream()
                            .filter(name -> name.getCatalogName().equals(Names.CATALOG))
                            .map(name -> new TableName(name.getDatabaseName(), Names.fold(name.getObjectName())))
                            .filter(names::add)
                            .forEach(name -> unread.add(definitions.getOrDefault(name, "")));
        }
        return names;
    }

    private Map<TableName, String> definitions() {
        return store.map(
                """
                        SELECT n.nspname, c.relname, d.definition FROM weir.definitions d
                        JOIN pg_class c ON c.oid = d.relation JOIN pg_namespace n ON n.oid = c.relnamespace""",
                row -> new TableName(row.getString(1), row.getString(2)),
                row -> Definition.fromJson(row.getString(3)).sql());
    }
}
