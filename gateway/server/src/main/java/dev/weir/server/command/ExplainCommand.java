package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.Statement;
import dev.weir.server.planning.StatementScope;

/** {@code EXPLAIN} of a statement: plans as the role that asks, and runs nothing. */
record ExplainCommand(Commands commands) implements Command.Reading<Statement.Explain> {
    @Override
    public Answer.Listing run(Statement.Explain explain, StatementScope scope) {
        if (commands.find(explain.statement()).orElse(null) instanceof Command.Explainable<Object> command) {
            return listing(command.plan(explain.statement(), scope).explain(), scope);
        }
        throw new WeirException(ErrorCode.NOT_SUPPORTED, "This statement has no plan to explain.")
                .withHint("EXPLAIN takes a query, an INSERT, a CREATE MATERIALIZED TABLE or such a table's name.");
    }

    /** One row for each line, as in PostgreSQL; Flink's clients expect the whole text in one. */
    static Answer.Listing listing(String plan, StatementScope scope) {
        return scope.isForFlinkClient()
                ? Answer.Listing.ofText(plan)
                : Answer.Listing.ofText(plan.lines().toArray(String[]::new));
    }
}
