package dev.weir.server.planning;

import dev.weir.planner.statement.FunctionNames;
import dev.weir.planner.statement.Vocabulary;
import java.util.Collection;
import java.util.stream.Stream;

/** The names that a session's role can see. */
record SessionVocabulary(StatementScope scope) implements Vocabulary {
    @Override
    public Collection<String> schemas() {
        return scope.catalog().listDatabases();
    }

    /** Those of the current schema, and of any that the statement names. */
    @Override
    public Collection<String> tables() {
        Stream<String> inReach = schemas().stream()
                .filter(schema -> schema.equals(scope.catalogs().getCurrentDatabase())
                        || scope.tokens().words().stream()
                                .anyMatch(word -> word.value().equals(schema)));
        return Stream.concat(
                        inReach.flatMap(schema -> scope.catalog().listTables(schema).stream()),
                        scope.temporaries().names().stream())
                .toList();
    }

    @Override
    public Collection<String> columns() {
        return new UsedTables(scope).columnNames();
    }

    @Override
    public Collection<String> functions() {
        return Stream.concat(
                        FunctionNames.names().stream().sorted(),
                        Stream.of(scope.environment().listUserDefinedFunctions()))
                .toList();
    }
}
