package dev.weir.server.session;

import dev.weir.planner.statement.Vocabulary;
import java.util.Collection;
import java.util.stream.Stream;

/** The names that a session's role can see. */
record SessionVocabulary(StatementScope scope) implements Vocabulary {
    @Override
    public Collection<String> tables() {
        return Stream.concat(
                        scope.catalog().listDatabases().stream()
                                .filter(schema -> !schema.startsWith("pg_") && !schema.equals("information_schema"))
                                .flatMap(schema -> Stream.concat(Stream.of(schema), tablesIn(schema))),
                        scope.session().temporaries().names().stream())
                .toList();
    }

    /** Those of the current schema and of any that the statement names; the others only in full. */
    private Stream<String> tablesIn(String schema) {
        boolean inReach = schema.equals(scope.catalogs().getCurrentDatabase())
                || scope.tokens().words().stream().anyMatch(word -> word.value().equals(schema));
        return inReach ? scope.catalog().listTables(schema).stream() : Stream.empty();
    }

    @Override
    public Collection<String> columns() {
        return new UsedTables(scope).columnNames();
    }

    @Override
    public Collection<String> functions() {
        return Stream.concat(
                        scope.services().names().builtInFunctions().stream().sorted(),
                        Stream.of(scope.environment().listUserDefinedFunctions()))
                .toList();
    }
}
