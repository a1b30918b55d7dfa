package dev.weir.server.command;

import dev.weir.engine.postgres.TableName;
import dev.weir.planner.statement.Statement;
import dev.weir.server.catalog.Names;
import dev.weir.server.job.Jobs;
import dev.weir.server.planning.PreparedJob;
import dev.weir.server.planning.StatementScope;

/** {@code CREATE TABLE … AS}: the user's own connection makes an ordinary table of a query's result. */
record CreateTableAsCommand(Jobs jobs) implements Command.Explainable<Statement.CreateTableAs> {
    @Override
    public Answer run(Statement.CreateTableAs create, StatementScope scope) {
        TableName name = Names.of(create.name());
        if (scope.catalog().isTaken(create.name(), create.ifNotExists())) {
            return Answer.Done.skipped("CREATE TABLE", "\"" + name + "\" already exists");
        }
        Statement.Query query = create.query().get();
        Names.checkColumns(query.operation().getResolvedSchema().getColumnNames());
        return new Answer.InPostgres(
                "CREATE TABLE " + name.sql() + " AS ", SelectCommand.compute(query, jobs, scope), "");
    }

    @Override
    public PreparedJob plan(Statement.CreateTableAs create, StatementScope scope) {
        return scope.planOnce(create.query().get().operation());
    }
}
