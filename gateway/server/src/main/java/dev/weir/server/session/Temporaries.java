package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.SqlTokens;
import dev.weir.server.catalog.Names;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ObjectIdentifier;

/** A record of a session's temporary objects, which Flink holds but does not list. The router reads it at any time. */
final class Temporaries {
    private final Map<ObjectIdentifier, CatalogBaseTable> tables = new ConcurrentHashMap<>();
    private final Set<String> functions = ConcurrentHashMap.newKeySet();

    void addTable(ObjectIdentifier name, CatalogBaseTable table) {
        tables.putIfAbsent(name, table);
    }

    void removeTable(ObjectIdentifier name) {
        tables.remove(name);
    }

    boolean hasTable(ObjectIdentifier name) {
        return tables.containsKey(name);
    }

    void addFunction(String name) {
        functions.add(Names.fold(name));
    }

    void removeFunction(String name) {
        functions.remove(Names.fold(name));
    }

    /** In lower case. */
    Set<String> names() {
        return Stream.concat(tables.keySet().stream().map(name -> Names.fold(name.getObjectName())), functions.stream())
                .collect(Collectors.toSet());
    }

    /** The tables and views whose names occur in the statement, or in such a view. */
    List<CatalogBaseTable> namedIn(SqlTokens statement) {
        Map<ObjectIdentifier, CatalogBaseTable> named = new LinkedHashMap<>();
        Deque<SqlTokens> unread = new ArrayDeque<>(List.of(statement));
        while (!unread.isEmpty()) {
            Set<String> words =
                    unread.pop().words().stream().map(SqlTokens.Word::value).collect(Collectors.toSet());
            tables.forEach((name, table) -> {
                if (words.contains(name.getObjectName())
                        && named.put(name, table) == null
                        && table instanceof CatalogView view) {
                    unread.add(new SqlTokens(view.getExpandedQuery()));
                }
            });
        }
        return List.copyOf(named.values());
    }

    /** Refuses expanded SQL that is to outlive the session, if it needs something that won't. */
    void requireNoneIn(String expanded, String lasting) {
        SqlTokens tokens = new SqlTokens(expanded);
        for (ObjectIdentifier name : tokens.qualifiedNames()) {
            if (tables.containsKey(name)) {
                throw tooShortLived(name.getObjectName(), lasting);
            }
        }
        for (int i = 0; i < tokens.words().size(); i++) {
            if (tokens.get(i + 1).is("(")
                    && functions.contains(Names.fold(tokens.get(i).value()))) {
                throw tooShortLived(tokens.get(i).value(), lasting);
            }
        }
    }

    private static WeirException tooShortLived(String name, String lasting) {
        return new WeirException(
                        ErrorCode.INVALID_DEFINITION,
                        "\"" + name + "\" is temporary, and " + lasting + " outlives the session.")
                .withHint("Create it without TEMPORARY.")
                .near(name);
    }
}
