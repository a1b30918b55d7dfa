package dev.weir.server.planning;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.SqlTokens;
import dev.weir.server.catalog.Names;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ObjectIdentifier;

/** A record of a session's temporary objects, which Flink holds but does not list. The router reads it at any time. */
public final class Temporaries {
    private final Map<ObjectIdentifier, CatalogBaseTable> tables = new ConcurrentHashMap<>();
    private final Set<String> functions = ConcurrentHashMap.newKeySet();

    /** @param table resolved, unless it is only ever to be planned with */
    public void addTable(ObjectIdentifier name, CatalogBaseTable table) {
        tables.putIfAbsent(name, table);
    }

    public void removeTable(ObjectIdentifier name) {
        tables.remove(name);
    }

    public Optional<CatalogBaseTable> table(ObjectIdentifier name) {
        return Optional.ofNullable(tables.get(name));
    }

    public void addFunction(String name) {
        functions.add(Names.fold(name));
    }

    public void removeFunction(String name) {
        functions.remove(Names.fold(name));
    }

    /** In lower case. */
    public Set<String> names() {
        return Stream.concat(tables.keySet().stream().map(name -> Names.fold(name.getObjectName())), functions.stream())
                .collect(Collectors.toSet());
    }

    /** The tables and views whose names occur in a statement as it was written, or that those views use. */
    List<CatalogBaseTable> namedIn(SqlTokens statement) {
        Set<String> words =
                statement.words().stream().map(SqlTokens.Word::value).collect(Collectors.toSet());
        return List.copyOf(withThoseTheyUse(tables.keySet().stream()
                        .filter(name -> words.contains(name.getObjectName()))
                        .toList())
                .values());
    }

    /** The tables and views that expanded SQL uses, through views too. */
    Map<ObjectIdentifier, CatalogBaseTable> usedBy(String expanded) {
        return withThoseTheyUse(new SqlTokens(expanded).qualifiedNames());
    }

    private Map<ObjectIdentifier, CatalogBaseTable> withThoseTheyUse(Collection<ObjectIdentifier> names) {
        Map<ObjectIdentifier, CatalogBaseTable> used = new LinkedHashMap<>();
        Deque<ObjectIdentifier> unread = new ArrayDeque<>(names);
        while (!unread.isEmpty()) {
            ObjectIdentifier name = unread.pop();
            CatalogBaseTable table = tables.get(name);
            if (table != null && used.put(name, table) == null && table instanceof CatalogView view) {
                unread.addAll(new SqlTokens(view.getExpandedQuery()).qualifiedNames());
            }
        }
        return used;
    }

    /** Refuses expanded SQL that is to outlive the session, if it needs something that won't. */
    public void requireNoneIn(String expanded, String lasting) {
        usedBy(expanded).keySet().stream().findFirst().ifPresent(name -> {
            throw tooShortLived(name.getObjectName(), lasting);
        });
        requireNoFunctionIn(expanded, lasting);
    }

    void requireNoFunctionIn(String sql, String lasting) {
        SqlTokens tokens = new SqlTokens(sql);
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
