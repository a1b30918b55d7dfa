package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.Extent;
import dev.weir.planner.JobRequest.Purpose;
import dev.weir.planner.statement.Statement;
import dev.weir.planner.table.FiringOptions;
import dev.weir.server.catalog.Declarations;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.Dependencies;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.history.Reconciler;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.planning.PreparedJob;
import dev.weir.server.planning.StatementScope;
import dev.weir.server.planning.UsedTables;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** {@code CREATE MATERIALIZED TABLE}. */
record CreateMaterializedCommand(Store store, Jobs jobs, Dependencies dependencies)
        implements Command.Explainable<Statement.CreateMaterialized> {
    @Override
    public Answer run(Statement.CreateMaterialized create, StatementScope scope) {
        scope.role().requireAnalyst("create materialized tables");
        scope.catalog().isTaken(create.name(), false);
        checkOptions(create.options().keySet());
        TableName name = Names.of(create.name());
        JobDefinition table = new JobDefinition(
                name,
                scope.forJob(name, scope.stored(checked(create.query().get()))),
                create.options(),
                Objects.requireNonNullElse(create.freshness(), JobDefinition.DEFAULT_FRESHNESS));
        if (create.freshness() != null) {
            requireAStream(scope);
        }
        List<String> notices = dependencies.whileStarting(table, () -> jobs.create(table));
        if (create.comment() != null) {
            store.change(Declarations.commentOnTable(table.name(), create.comment()));
        }
        return new Answer.Done("CREATE MATERIALIZED TABLE", notices);
    }

    @Override
    public PreparedJob plan(Statement.CreateMaterialized create, StatementScope scope) {
        checkOptions(create.options().keySet());
        return planTable(create.query().get(), create.options(), scope);
    }

    static PreparedJob planTable(Statement.Query query, Map<String, String> options, StatementScope scope) {
        scope.views().requireAllTranslated();
        return scope.plan(query.operation(), Purpose.TABLE, new Extent.AsDeclared(), options);
    }

    private static void checkOptions(Set<String> keys) {
        List<String> known = Stream.concat(FiringOptions.KEYS.stream(), Stream.of(Reconciler.EVERY))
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
    static void requireAStream(StatementScope scope) {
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

    static String checked(Statement.Query query) {
        Names.checkColumns(query.operation().getResolvedSchema().getColumnNames());
        return query.expanded();
    }
}
