package dev.weir.planner.statement;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.jspecify.annotations.Nullable;

/**
 * A statement that has been parsed and no more. Names are looked up, and classes loaded, only when one of its suppliers
 * is called, so access can be checked in between.
 */
public sealed interface Statement {
    /** A validated query. {@code expanded} names its tables and functions in full, so it can be stored. */
    record Query(QueryOperation operation, String expanded) {}

    record Select(Supplier<Query> query) implements Statement {}

    /**
     * @param columns empty if the statement lists none
     * @param expanded the whole statement, with names in full
     */
    record Insert(ObjectIdentifier target, List<String> columns, Supplier<Query> source, Supplier<String> expanded)
            implements Statement {}

    record InsertSet(List<Insert> inserts) implements Statement {}

    /** @param operation Flink's, whose own text of the query is not to be relied on */
    record CreateView(Supplier<Operation> operation, Supplier<Query> query) implements Statement {}

    record CreateTableAs(ObjectIdentifier name, boolean ifNotExists, Supplier<Query> query) implements Statement {}

    record CreateMaterialized(
            ObjectIdentifier name,
            Map<String, String> options,
            @Nullable Duration freshness,
            @Nullable String comment,
            Supplier<Query> query)
            implements Statement {}

    record AlterMaterializedAs(ObjectIdentifier name, Supplier<Query> query) implements Statement {}

    record Suspend(ObjectIdentifier name) implements Statement {}

    record Resume(ObjectIdentifier name) implements Statement {}

    record Refresh(ObjectIdentifier name) implements Statement {}

    record DropMaterialized(ObjectIdentifier name, boolean ifExists) implements Statement {}

    record ShowCreateMaterialized(ObjectIdentifier name) implements Statement {}

    record ExplainJob(ObjectIdentifier name) implements Statement {}

    record Explain(Statement statement) implements Statement {}

    /** @param arguments each as text; an instant ends in its offset */
    record Call(List<String> procedure, Supplier<List<String>> arguments) implements Statement {}

    /** A statement that Flink's own conversion suits. */
    record Stock(Supplier<Operation> operation) implements Statement {}

    /** Flink SQL that Weir does not run. {@code command} is its first words. */
    record Foreign(String command) implements Statement {}
}
