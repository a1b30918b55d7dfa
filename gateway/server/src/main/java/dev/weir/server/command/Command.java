package dev.weir.server.command;

import dev.weir.server.job.storage.ResultColumn;
import dev.weir.server.planning.PreparedJob;
import dev.weir.server.planning.StatementScope;
import java.util.List;
import java.util.Optional;

/**
 * Checks and carries out one kind of statement. {@link Commands} lists them all.
 *
 * @param <S> one of the planner's {@code Statement}s, or the operation that Flink makes of a stock one
 */
interface Command<S> {
    Answer run(S statement, StatementScope scope);

    /** The columns that it would return, without its effects; empty if it returns no rows. */
    default Optional<List<ResultColumn>> describe(S statement, StatementScope scope) {
        return Optional.empty();
    }

    /** A statement that starts a job, and whose plan {@code EXPLAIN} can show. */
    interface Explainable<S> extends Command<S> {
        PreparedJob plan(S statement, StatementScope scope);
    }

    /** A statement that only reads. It is described by running it, since its columns depend on what it finds. */
    interface Reading<S> extends Command<S> {
        @Override
        Answer.Listing run(S statement, StatementScope scope);

        @Override
        default Optional<List<ResultColumn>> describe(S statement, StatementScope scope) {
            return Optional.of(run(statement, scope).columns());
        }
    }
}
