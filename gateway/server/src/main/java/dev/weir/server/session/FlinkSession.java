package dev.weir.server.session;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/**
 * One authenticated client's session on the gateway, opened when it first sends a Flink statement. Calls block, and
 * fail only with a {@code WeirException}.
 */
public interface FlinkSession extends AutoCloseable {
    /** A result column, with its PostgreSQL type as SQL spells it. */
    record Column(String name, String postgresType) {}

    /** Runs one statement, with no trailing semicolon. Parameters have already been written into it as literals. */
    Outcome execute(String sql);

    /** The columns that the statement would return, without running it; empty if it returns no rows. */
    Optional<List<Column>> describe(String sql);

    /** The type that each {@code ?} in the statement's query must have, in order. Fails where Flink can't tell. */
    List<LogicalTypeRoot> parameterTypes(String sql);

    /** The lower-case names of the temporary tables, views and functions that only this session has. */
    Set<String> temporaryNames();

    /** What {@code SET} has changed, and the time zone. */
    Map<String, String> settings();

    /** Ends the running statement, from another thread. */
    void cancel();

    @Override
    void close();
}
