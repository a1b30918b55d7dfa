package dev.weir.server.catalog;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.TypedColumn;
import dev.weir.engine.postgres.TableName;
import dev.weir.planner.text.TextColumns;
import dev.weir.server.catalog.Relation.Reading;
import dev.weir.server.sql.FlinkNames.Kind;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogFunction;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ObjectPath;
import org.apache.flink.table.catalog.ResolvedCatalogView;
import org.apache.flink.table.catalog.exceptions.FunctionNotExistException;
import org.apache.flink.table.catalog.exceptions.TableNotExistException;
import org.apache.flink.table.catalog.stats.CatalogColumnStatistics;
import org.apache.flink.table.catalog.stats.CatalogTableStatistics;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL as one role's Flink catalog. Every table that a plan reads comes through {@link #getTable}, so that is
 * where {@code SELECT} is checked. Flink only reads it: {@link Declarations} and {@link Functions} make the changes.
 * Answers are remembered for one statement, as the planner asks many times.
 */
public final class PostgresCatalog extends GenericInMemoryCatalog implements TextColumns.Types {
    /** Decides which of PostgreSQL's views Flink runs itself. */
    @FunctionalInterface
    public interface Views {
        /** Is asked about each relation that the role may read, and may look up others. */
        Optional<ResolvedCatalogView> inPlaceOf(Relation relation);
    }

    private final Relations relations;
    private final Functions functions;
    private final Map<ObjectPath, Optional<Relation>> found = new HashMap<>();
    private final Map<TableName, CatalogBaseTable> used = new LinkedHashMap<>();
    private final Map<ObjectPath, Optional<CatalogFunction>> foundFunctions = new HashMap<>();
    private final Map<TableName, Map<String, TypedColumn>> ordinaryColumns = new HashMap<>();
    private final Set<Grant> granted = new LinkedHashSet<>();
    private UnaryOperator<CatalogBaseTable> resolver = UnaryOperator.identity();
    private @Nullable Map<String, Boolean> schemas;
    private @Nullable TableName target;
    private Views views = relation -> Optional.empty();
    private boolean releasedDialect;

    public PostgresCatalog(Relations relations, Functions functions, String defaultSchema) {
        super(Names.CATALOG, defaultSchema);
        this.relations = relations;
        this.functions = functions;
    }

    /** @param statementResolver resolves a table's expressions, which is slow enough to do just once */
    public void beginStatement(UnaryOperator<CatalogBaseTable> statementResolver, boolean releasedDialect) {
        this.releasedDialect = releasedDialect;
        resolver = statementResolver;
        found.clear();
        used.clear();
        ordinaryColumns.clear();
        granted.clear();
        foundFunctions.clear();
        schemas = null;
        target = null;
    }

    public void translateViews(Views statementViews) {
        views = statementViews;
    }

    /** Lets Flink look up a table that the statement writes, without {@code SELECT} on it. Null ends that. */
    public void allowTarget(@Nullable TableName name) {
        target = name;
    }

    /** The tables that this statement has looked up, through views too. */
    public Collection<CatalogBaseTable> usedTables() {
        return List.copyOf(used.values());
    }

    /** What this statement has relied on to look up streams, connector tables and Flink views. */
    public List<Grant> usedGrants() {
        return List.copyOf(granted);
    }

    public Optional<Relation> find(ObjectIdentifier name) {
        return name.getCatalogName().equals(getName()) ? find(name.toObjectPath()) : Optional.empty();
    }

    /** @param noun what the error calls it, if there is none */
    public Relation require(ObjectIdentifier name, String noun) {
        return find(name).orElseThrow(() -> missing(name, noun));
    }

    public WeirException missing(ObjectIdentifier name, String noun) {
        return new WeirException(ErrorCode.UNDEFINED_TABLE, noun + " \"" + name.getObjectName() + "\" does not exist.")
                .withHint(Suggestions.didYouMean(name.getObjectName(), listTables(name.getDatabaseName())))
                .near(name.getObjectName());
    }

    /** Checks that the role may create the name, and tells whether something has it already and that is acceptable. */
    public boolean isTaken(ObjectIdentifier identifier, boolean acceptable) {
        TableName name = Names.of(identifier);
        requireCreatableIn(name.schema());
        Optional<Relation> holder = find(identifier);
        if (holder.isPresent() && !acceptable) {
            throw new WeirException(
                            ErrorCode.DUPLICATE_TABLE,
                            "A " + holder.get().noun() + " named \"" + name + "\" already exists.")
                    .near(identifier.getObjectName());
        }
        return holder.isPresent();
    }

    public void requireUsable(String schema) {
        if (!databaseExists(schema)) {
            throw new WeirException(
                            ErrorCode.UNDEFINED_SCHEMA,
                            "Schema \"" + schema + "\" does not exist, or is closed to you.")
                    .withHint(Suggestions.didYouMean(schema, schemas().keySet()))
                    .near(schema);
        }
    }

    public void requireCreatableIn(String schema) {
        requireUsable(schema);
        if (!schemas().getOrDefault(schema, false)) {
            throw new WeirException(ErrorCode.PERMISSION_DENIED, "Permission denied for schema \"" + schema + "\".")
                    .withHint("Its owner can GRANT CREATE on it.");
        }
        relations.reach(schema, "CREATE");
    }

    @Override
    public CatalogBaseTable getTable(ObjectPath path) throws TableNotExistException {
        Relation relation = find(path).orElseThrow(() -> new TableNotExistException(getName(), path));
        if (!relation.name().equals(target)) {
            Optional<ResolvedCatalogView> view = translated(relation);
            if (view.isPresent()) {
                return view.get();
            }
            requireReadable(relation);
        }
        // PostgreSQL checks the grants on its own tables at every read.
        if (relation.definition() != null) {
            granted.add(
                    new Grant(relation.oid(), relation.name(), relation.name().equals(target) ? "INSERT" : "SELECT"));
        }
        return resolved(relation);
    }

    private Optional<ResolvedCatalogView> translated(Relation relation) {
        Set<TableName> before = Set.copyOf(used.keySet());
        Set<Grant> grantedBefore = Set.copyOf(granted);
        Optional<ResolvedCatalogView> view =
                relation.reading() == Reading.NONE ? Optional.empty() : views.inPlaceOf(relation);
        if (view.isPresent()) {
            used.put(relation.name(), view.get());
            granted.add(new Grant(relation.oid(), relation.name(), "SELECT"));
        } else {
            // What lies beneath a view that PostgreSQL runs is no input of the statement.
            used.keySet().retainAll(before);
            granted.retainAll(grantedBefore);
        }
        return view;
    }

    /** Checks no privilege. */
    public CatalogBaseTable resolved(Relation relation) {
        CatalogBaseTable table = used.get(relation.name());
        if (table == null) {
            // Resolving a view looks up other tables, so this can't be a computeIfAbsent.
            table = resolver.apply(inFlink(relation));
            used.put(relation.name(), table);
        }
        return table;
    }

    private static void requireReadable(Relation relation) {
        if (relation.reading() == Reading.NONE) {
            throw relation.denied("SELECT");
        }
        if (relation.definition() != null) {
            relation.requireAllColumns();
        }
    }

    private CatalogBaseTable inFlink(Relation relation) {
        Definition definition = relation.definition();
        if (definition == null) {
            return ordinary(relation);
        }
        return relation.is(Kind.VIEW) ? definition.toView() : definition.toTable();
    }

    private CatalogTable ordinary(Relation relation) {
        Schema.Builder schema = Schema.newBuilder();
        for (TypedColumn column : relations.columns(relation)) {
            String name = relation.spellings().stream()
                    .filter(spelling -> Names.fold(spelling).equals(column.name()))
                    .findFirst()
                    .orElse(column.name());
            schema.column(name, column.flinkType(releasedDialect));
            ordinaryColumns
                    .computeIfAbsent(relation.name(), table -> new HashMap<>())
                    .put(name, column);
        }
        return CatalogTable.newBuilder()
                .schema(schema.build())
                .options(Map.of(
                        "schema-name", relation.name().schema(),
                        "table-name", relation.name().name()))
                .build();
    }

    /** A job of 0.1.0 goes on comparing text, so it is told of no types. */
    @Override
    public Optional<TypedColumn> typeOf(String schema, String table, String column) {
        return found.getOrDefault(new ObjectPath(schema, table), Optional.empty())
                .filter(relation -> !releasedDialect)
                .map(relation -> ordinaryColumns.get(relation.name()))
                .map(columns -> columns.get(column));
    }

    private Optional<Relation> find(ObjectPath path) {
        return found.computeIfAbsent(path, key -> relations.find(key.getDatabaseName(), key.getObjectName()));
    }

    private Map<String, Boolean> schemas() {
        if (schemas == null) {
            schemas = relations.schemas();
        }
        return schemas;
    }

    @Override
    public boolean tableExists(ObjectPath path) {
        return find(path).isPresent();
    }

    @Override
    public List<String> listDatabases() {
        return List.copyOf(schemas().keySet());
    }

    @Override
    public boolean databaseExists(String schema) {
        return schemas().containsKey(schema);
    }

    @Override
    public List<String> listTables(String schema) {
        return relations.list(schema, null);
    }

    @Override
    public List<String> listViews(String schema) {
        return relations.list(schema, Kind.VIEW);
    }

    @Override
    public List<String> listMaterializedTables(String schema) {
        return relations.list(schema, Kind.MATERIALIZED_TABLE);
    }

    @Override
    public CatalogTableStatistics getTableStatistics(ObjectPath path) {
        return CatalogTableStatistics.UNKNOWN;
    }

    @Override
    public CatalogColumnStatistics getTableColumnStatistics(ObjectPath path) {
        return CatalogColumnStatistics.UNKNOWN;
    }

    @Override
    public List<String> listFunctions(String schema) {
        return databaseExists(schema) ? functions.list(schema) : List.of();
    }

    @Override
    public CatalogFunction getFunction(ObjectPath path) throws FunctionNotExistException {
        return findFunction(path).orElseThrow(() -> new FunctionNotExistException(getName(), path));
    }

    @Override
    public boolean functionExists(ObjectPath path) {
        return findFunction(path).isPresent();
    }

    private Optional<CatalogFunction> findFunction(ObjectPath path) {
        return foundFunctions.computeIfAbsent(
                path,
                key -> databaseExists(key.getDatabaseName())
                        ? functions.find(new TableName(key.getDatabaseName(), Names.fold(key.getObjectName())))
                        : Optional.empty());
    }
}
