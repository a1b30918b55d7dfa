package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.StreamRead.TimeKind;
import dev.weir.planner.statement.Statement;
import dev.weir.planner.statement.Statement.Query;
import dev.weir.planner.table.FiringOptions;
import dev.weir.server.access.Secrets;
import dev.weir.server.catalog.Declarations;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Relation;
import dev.weir.server.job.JobDefinition;
import dev.weir.server.job.JobInfo;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.QuerySource.StoredQuery;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.utils.EncodingUtils;

/** The statements on materialized tables. This checks them, and {@link Jobs} carries them out. */
final class MaterializedTables {
    private static final String ALTER = "ALTER MATERIALIZED TABLE";
    private static final String DROP = "DROP MATERIALIZED TABLE";

    private final StatementScope scope;
    private final Jobs jobs;
    private final JobCommands commands;

    MaterializedTables(StatementScope scope) {
        this.scope = scope;
        jobs = scope.services().jobs();
        commands = new JobCommands(scope);
    }

    Answer create(Statement.CreateMaterialized create) {
        scope.role().requireAnalyst("create materialized tables");
        new Tables(scope).isTaken(create.name(), false);
        checkOptions(create.options().keySet());
        JobDefinition table = new JobDefinition(
                Names.of(create.name()),
                scope.lasting(
                        Names.of(create.name()),
                        scope.stored(checked(create.query().get()))),
                create.options(),
                Objects.requireNonNullElse(create.freshness(), JobDefinition.DEFAULT_FRESHNESS));
        if (create.freshness() != null) {
            requireAStream();
        }
        List<String> notices = scope.services().dependencies().whileStarting(table, () -> jobs.create(table));
        if (create.comment() != null) {
            scope.services().store().change(Declarations.commentOnTable(table.name(), create.comment()));
        }
        return new Answer.Done("CREATE MATERIALIZED TABLE", notices);
    }

    /** The table keeps its owner, its options and its time zone. */
    Answer alterAs(Statement.AlterMaterializedAs alter) {
        JobInfo job = find(alter.name());
        commands.requireOwner(job);
        JobDefinition old = job.definition();
        JobDefinition table = new JobDefinition(
                old.name(),
                scope.lasting(
                        old.name(),
                        new StoredQuery(
                                checked(alter.query().get()),
                                old.query().owner(),
                                old.query().settings())),
                old.options(),
                old.freshness());
        if (job.live() && !old.freshness().equals(JobDefinition.DEFAULT_FRESHNESS)) {
            requireAStream();
        }
        return new Answer.Done(ALTER, scope.services().dependencies().whileStarting(table, () -> jobs.alterAs(table)));
    }

    Answer run(Statement.OnMaterialized command) {
        TableName name = Names.of(command.name());
        if (command.ifExists()
                && jobs.find(name).isEmpty()
                && scope.catalog().find(command.name()).isEmpty()) {
            return Answer.Done.skipped(DROP, "\"" + name + "\" does not exist");
        }
        JobInfo job = find(command.name());
        if (command.action() == Statement.Action.SHOW_CREATE || command.action() == Statement.Action.EXPLAIN) {
            commands.requireReader(job);
            return command.action() == Statement.Action.EXPLAIN
                    ? new Explanations(scope).explain(job)
                    : Answer.Listing.ofText(Secrets.hideInSql(
                            job.materialized()
                                    ? statementOf(job)
                                    : job.definition().query().sql()));
        }
        commands.requireOwner(job);
        if (command.action() == Statement.Action.DROP) {
            if (!job.materialized()) {
                throw new WeirException(ErrorCode.WRONG_OBJECT_TYPE, "\"" + name + "\" is an INSERT's job.")
                        .withHint("Use STOP JOB '" + name + "'.");
            }
            scope.services().dependencies().requireUnread("materialized table", name);
            jobs.drop(name);
            return Answer.Done.of(DROP);
        }
        switch (command.action()) {
            case SUSPEND -> jobs.suspend(name);
            case RESUME -> jobs.resume(name, new Settings(scope).forResumedJob());
            default -> {
                return new Answer.Done(ALTER, jobs.refresh(name));
            }
        }
        return Answer.Done.of(ALTER);
    }

    static void checkOptions(Set<String> keys) {
        List<String> known = Stream.concat(FiringOptions.KEYS.stream(), Stream.of("reconcile-every"))
                .sorted()
                .toList();
        for (String key : keys) {
            if (!known.contains(key)) {
                throw new WeirException(ErrorCode.INVALID_OPTION, "A materialized table has no option '" + key + "'.")
                        .withDetail("It has: " + String.join(", ", known) + ".")
                        .withHint(Suggestions.didYouMean(key, known))
                        .near(key);
            }
        }
    }

    /** To be called once the query has looked up its tables. */
    private void requireAStream() {
        if (new UsedTables(scope).areAllOrdinary()) {
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED,
                            "FRESHNESS can't be kept, because the query reads only ordinary tables, and those just once.")
                    .withHint(
                            "To follow a table's new rows, add a WATERMARK to its CREATE TABLE, unless it is a jdbc table."
                                    + " To read it once, create the"
                                    + " materialized table without FRESHNESS, and REFRESH it or give it 'reconcile-every'.")
                    .near("FRESHNESS");
        }
    }

    private static String checked(Query query) {
        Names.checkColumns(query.operation().getResolvedSchema().getColumnNames());
        return query.expanded();
    }

    private JobInfo find(ObjectIdentifier identifier) {
        Optional<JobInfo> job = jobs.find(Names.of(identifier));
        if (job.isPresent()) {
            return job.get();
        }
        Relation other = scope.catalog()
                .find(identifier)
                .orElseThrow(() -> scope.catalog().missing(identifier, "Materialized table"));
        throw new WeirException(
                        ErrorCode.WRONG_OBJECT_TYPE,
                        "The " + other.noun() + " \"" + other.name() + "\" is not a materialized table.")
                .near(identifier.getObjectName());
    }

    private static String statementOf(JobInfo job) {
        JobDefinition table = job.definition();
        boolean readsAStream = job.live() || job.timeKind() != TimeKind.NONE;
        String options = new TreeMap<>(table.options())
                .entrySet().stream()
                        .map(option -> "  '%s' = '%s'"
                                .formatted(
                                        EncodingUtils.escapeSingleQuotes(option.getKey()),
                                        EncodingUtils.escapeSingleQuotes(option.getValue())))
                        .collect(Collectors.joining(",\n"));
        return "CREATE MATERIALIZED TABLE " + Names.inFlink(table.name()).asSerializableString()
                + (options.isEmpty() ? "" : "\nWITH (\n" + options + "\n)")
                + (readsAStream ? "\nFRESHNESS = " + intervalOf(table.freshness()) : "")
                + "\nAS " + table.query().sql();
    }

    private static String intervalOf(Duration freshness) {
        long seconds = freshness.toSeconds();
        return seconds % 60 == 0 ? "INTERVAL '" + seconds / 60 + "' MINUTE" : "INTERVAL '" + seconds + "' SECOND";
    }
}
