package dev.weir.server.planning;

import dev.weir.engine.postgres.TableName;
import dev.weir.planner.statement.SqlTokens;
import dev.weir.server.catalog.Names;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.CatalogView;

/** How a statement, and the Flink views that it has reached so far, write the names of a PostgreSQL view and its columns. */
final class Mentions {
    private final StatementScope scope;
    private final Deque<String> views = new ArrayDeque<>();

    Mentions(StatementScope scope) {
        this.scope = scope;
    }

    void add(String viewQuery) {
        views.push(viewQuery);
    }

    boolean includes(String name) {
        return texts().anyMatch(text -> has(text, name));
    }

    /**
     * PostgreSQL knows a stream's {@code userId} as {@code userid}, and a view's column answers to either.
     *
     * @param declared the columns beneath the view, as Flink spells them
     */
    String spelling(String column, List<String> declared) {
        String asDeclared = declared.stream()
                .filter(name -> Names.fold(name).equals(column))
                .findFirst()
                .orElse(column);
        return asDeclared.equals(column)
                ? column
                : texts().flatMap(text -> Stream.of(column, asDeclared).filter(name -> has(text, name)))
                        .findFirst()
                        .orElse(asDeclared);
    }

    /** Whether {@code FOR SYSTEM_TIME AS OF} follows its name, and may be given a processing time. */
    boolean looksUp(TableName table) {
        return uses(table).anyMatch(isLookup -> isLookup) && namesProcessingTime();
    }

    private boolean namesProcessingTime() {
        return texts().anyMatch(text -> text.words().stream().anyMatch(word -> word.is("PROCTIME")))
                || new UsedTables(scope).processingTimes().stream().anyMatch(this::includes);
    }

    boolean onlyLooksUp(TableName table) {
        return looksUp(table) && uses(table).allMatch(isLookup -> isLookup);
    }

    private Stream<Boolean> uses(TableName table) {
        return texts().flatMap(text -> IntStream.range(0, text.words().size())
                .filter(i -> text.get(i).value().equalsIgnoreCase(table.name()) && isTableAt(text, i))
                .mapToObj(i -> text.get(i + 1).is("FOR") && text.get(i + 2).is("SYSTEM_TIME")));
    }

    private static boolean isTableAt(SqlTokens text, int index) {
        int first = index;
        while (text.get(first - 1).is(".")) {
            first -= 2;
        }
        return !text.get(index + 1).is(".")
                && Stream.of("FROM", "JOIN", "TABLE", ",").anyMatch(text.get(first - 1)::is);
    }

    private static boolean has(SqlTokens text, String name) {
        return text.words().stream().anyMatch(word -> word.value().equals(name));
    }

    /** The view that was reached last comes first, since it is the one that reads what is being looked up. */
    private Stream<SqlTokens> texts() {
        Stream<String> temporary = scope.temporaries().namedIn(scope.tokens()).stream()
                .flatMap(table ->
                        table instanceof CatalogView view ? Stream.of(view.getExpandedQuery()) : Stream.empty());
        return Stream.concat(Stream.concat(views.stream(), temporary).map(SqlTokens::new), Stream.of(scope.tokens()));
    }
}
