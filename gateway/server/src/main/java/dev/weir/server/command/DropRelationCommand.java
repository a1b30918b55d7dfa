package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.catalog.Declarations;
import dev.weir.server.catalog.Relation;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.Dependencies;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.planning.StatementScope;
import dev.weir.server.sql.FlinkNames.Kind;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ddl.DropTableOperation;
import org.apache.flink.table.operations.ddl.DropViewOperation;

/** {@code DROP TABLE} and {@code DROP VIEW}. */
record DropRelationCommand(Store store, Jobs jobs, Dependencies dependencies) implements Command<Operation> {
    @Override
    public Answer run(Operation drop, StatementScope scope) {
        if (drop instanceof DropViewOperation view) {
            return drop(drop, view.getViewIdentifier(), view.isTemporary(), view.isIfExists(), scope);
        }
        var table = (DropTableOperation) drop;
        return drop(drop, table.getTableIdentifier(), table.isTemporary(), table.isIfExists(), scope);
    }

    private Answer drop(
            Operation drop, ObjectIdentifier identifier, boolean temporary, boolean ifExists, StatementScope scope) {
        boolean view = drop instanceof DropViewOperation;
        String tag = view ? "DROP VIEW" : "DROP TABLE";
        if (temporary || scope.temporaries().table(identifier).isPresent()) {
            scope.environment().executeInternal(drop);
            scope.temporaries().removeTable(identifier);
            return Answer.Done.of(tag);
        }
        Optional<Relation> found = scope.catalog().find(identifier);
        if (found.isEmpty()) {
            if (!ifExists) {
                throw scope.catalog().missing(identifier, view ? "View" : "Table");
            }
            return Answer.Done.skipped(tag, "\"" + identifier.getObjectName() + "\" does not exist");
        }
        Relation relation = found.get();
        if (relation.kind() == null) {
            return new Answer.InPostgres(tag + " " + relation.name().sql());
        }
        if (relation.is(Kind.MATERIALIZED_TABLE) || relation.is(Kind.VIEW) != view) {
            String keyword = relation.is(Kind.MATERIALIZED_TABLE) ? "MATERIALIZED TABLE" : view ? "TABLE" : "VIEW";
            throw new WeirException(
                            ErrorCode.WRONG_OBJECT_TYPE, "\"" + relation.name() + "\" is a " + relation.noun() + ".")
                    .withHint("Use DROP " + keyword + ".")
                    .near(identifier.getObjectName());
        }
        relation.requireOwned();
        Optional<JobInfo> writer = jobs.find(relation.name());
        dependencies.unlessRead(relation.noun(), relation.name(), () -> {
            writer.ifPresent(job -> jobs.drop(job.name()));
            store.change(Declarations.drop(relation));
        });
        return new Answer.Done(
                tag,
                writer.filter(JobInfo::live).isPresent()
                        ? List.of("The job that wrote to it has been stopped.")
                        : List.of());
    }
}
