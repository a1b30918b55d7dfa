package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.server.catalog.Declarations;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Relation;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.JobInfo;
import dev.weir.server.job.Jobs;
import dev.weir.server.sql.FlinkNames.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedCatalogView;
import org.apache.flink.table.catalog.TableChange;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ddl.AlterTableChangeOperation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;
import org.apache.flink.table.operations.ddl.CreateViewOperation;
import org.apache.flink.table.operations.ddl.DropTableOperation;
import org.apache.flink.table.operations.ddl.DropViewOperation;

/** Creates, alters and drops streams, connector tables and views. */
final class Tables {
    private static final String CONNECTOR = FactoryUtil.CONNECTOR.key();
    private static final String CREATE_TABLE = "CREATE TABLE";
    private static final String CREATE_VIEW = "CREATE VIEW";

    private final StatementScope scope;

    Tables(StatementScope scope) {
        this.scope = scope;
    }

    Answer create(CreateTableOperation create) {
        ObjectIdentifier identifier = create.getTableIdentifier();
        ResolvedCatalogTable table = scope.catalogs().resolveCatalogTable(create.getCatalogTable());
        requireAllowed(table);
        TableName name = Names.of(identifier);
        if (create.isTemporary()) {
            if (!table.getOptions().containsKey(CONNECTOR)) {
                throw new WeirException(ErrorCode.INVALID_DEFINITION, "A temporary table needs a connector.")
                        .withHint("For a stored stream, leave out TEMPORARY.");
            }
            ResolvedCatalogTable checked = new TableChecks(scope).checked(identifier, table);
            return createTemporary(
                    CREATE_TABLE,
                    new CreateTableOperation(identifier, checked, create.isIgnoreIfExists(), true),
                    identifier,
                    checked);
        }
        if (isTaken(identifier, create.isIgnoreIfExists())) {
            return Answer.Done.skipped(CREATE_TABLE, "\"" + name + "\" already exists");
        }
        ResolvedCatalogTable checked = new TableChecks(scope).checked(identifier, table);
        checked.getResolvedSchema().getColumns().stream()
                .filter(column -> !column.isPhysical())
                .forEach(column -> scope.session().temporaries().requireNoneIn(column.toString(), "the table"));
        scope.services()
                .store()
                .change(Declarations.table(name, checked, scope.role().name()));
        return Answer.Done.of(CREATE_TABLE);
    }

    Answer create(CreateViewOperation create, String query) {
        ObjectIdentifier identifier = create.getViewIdentifier();
        ResolvedCatalogView stock = scope.catalogs().resolveCatalogView(create.getCatalogView());
        ResolvedCatalogView view = new ResolvedCatalogView(
                CatalogView.of(stock.getUnresolvedSchema(), stock.getComment(), query, query, Map.of()),
                stock.getResolvedSchema());
        if (create.isTemporary()) {
            return createTemporary(
                    CREATE_VIEW,
                    new CreateViewOperation(identifier, view, create.isIgnoreIfExists(), true),
                    identifier,
                    view);
        }
        scope.role().requireAnalyst("create views in Flink");
        TableName name = Names.of(identifier);
        if (isTaken(identifier, create.isIgnoreIfExists())) {
            return Answer.Done.skipped(CREATE_VIEW, "\"" + name + "\" already exists");
        }
        Names.checkColumns(view.getResolvedSchema().getColumnNames());
        scope.session().temporaries().requireNoneIn(view.getExpandedQuery(), "the view");
        scope.services()
                .store()
                .change(Declarations.view(name, view, scope.role().name()));
        return Answer.Done.of(CREATE_VIEW);
    }

    Answer alter(AlterTableChangeOperation alter) {
        ObjectIdentifier identifier = alter.getTableIdentifier();
        Relation relation = scope.catalog().find(identifier).orElseThrow(Tables::unsupportedAlteration);
        relation.requireOwned();
        boolean onlyOptions = alter.getTableChanges().stream()
                .allMatch(
                        change -> change instanceof TableChange.SetOption || change instanceof TableChange.ResetOption);
        ResolvedCatalogTable table = scope.catalogs().resolveCatalogTable(alter.getNewTable());
        boolean hasConnector = table.getOptions().containsKey(CONNECTOR);
        if (!onlyOptions || !relation.is(hasConnector ? Kind.CONNECTOR_TABLE : Kind.STORED_STREAM)) {
            throw unsupportedAlteration();
        }
        requireAllowed(table);
        Store.Change change = Declarations.redefine(relation.name(), new TableChecks(scope).checked(identifier, table));
        // Retention is none of a running job's business.
        if (relation.is(Kind.STORED_STREAM) && alter.getTableChanges().stream().allMatch(Tables::changesRetention)) {
            scope.services().store().change(change);
        } else {
            scope.services()
                    .dependencies()
                    .unlessUsed(
                            relation.noun(),
                            relation.name(),
                            () -> scope.services().store().change(change));
        }
        return Answer.Done.of("ALTER TABLE");
    }

    Answer drop(DropTableOperation drop) {
        return drop(drop, drop.getTableIdentifier(), drop.isTemporary(), drop.isIfExists(), false);
    }

    Answer drop(DropViewOperation drop) {
        return drop(drop, drop.getViewIdentifier(), drop.isTemporary(), drop.isIfExists(), true);
    }

    private Answer drop(
            Operation drop, ObjectIdentifier identifier, boolean temporary, boolean ifExists, boolean view) {
        String tag = view ? "DROP VIEW" : "DROP TABLE";
        if (temporary || scope.session().temporaries().table(identifier).isPresent()) {
            scope.environment().executeInternal(drop);
            scope.session().temporaries().removeTable(identifier);
            return Answer.Done.of(tag);
        }
        Optional<Relation> found = scope.catalog().find(identifier);
        if (found.isEmpty()) {
            if (!ifExists) {
                throw scope.catalog().missing(identifier, view ? "View" : "Table");
            }
            return Answer.Done.skipped(tag, "\"" + identifier.getObjectName() + "\" does not exist");
        }
        Relation relation = found.get();
        if (relation.kind() == null) {
            return new Answer.InPostgres(
                    new Outcome.Rows(tag + " " + relation.name().sql(), () -> {}, List.of()));
        }
        if (relation.is(Kind.MATERIALIZED_TABLE) || relation.is(Kind.VIEW) != view) {
            String keyword = relation.is(Kind.MATERIALIZED_TABLE) ? "MATERIALIZED TABLE" : view ? "TABLE" : "VIEW";
            throw new WeirException(
                            ErrorCode.WRONG_OBJECT_TYPE, "\"" + relation.name() + "\" is a " + relation.noun() + ".")
                    .withHint("Use DROP " + keyword + ".")
                    .near(identifier.getObjectName());
        }
        relation.requireOwned();
        Jobs jobs = scope.services().jobs();
        Optional<JobInfo> writer = jobs.find(relation.name());
        scope.services().dependencies().unlessRead(relation.noun(), relation.name(), () -> {
            writer.ifPresent(job -> jobs.drop(job.name()));
            scope.services().store().change(Declarations.drop(relation));
        });
        return new Answer.Done(
                tag,
                writer.filter(JobInfo::live).isPresent()
                        ? List.of("The job that wrote to it has been stopped.")
                        : List.of());
    }

    /** Checks that the role may create the name, and tells whether something has it already and that is acceptable. */
    boolean isTaken(ObjectIdentifier identifier, boolean acceptable) {
        TableName name = Names.of(identifier);
        scope.catalog().requireCreatableIn(name.schema());
        Optional<Relation> holder = scope.catalog().find(identifier);
        if (holder.isPresent() && !acceptable) {
            throw new WeirException(
                            ErrorCode.DUPLICATE_TABLE,
                            "A " + holder.get().noun() + " named \"" + name + "\" already exists.")
                    .near(identifier.getObjectName());
        }
        return holder.isPresent();
    }

    static WeirException unsupportedAlteration() {
        return new WeirException(
                        ErrorCode.NOT_SUPPORTED, "Only the options of a stream or a connector table can be altered.")
                .withHint("Drop it and create it again. A materialized table takes ALTER MATERIALIZED TABLE.");
    }

    private static boolean changesRetention(TableChange change) {
        String key = change instanceof TableChange.SetOption set
                ? set.getKey()
                : ((TableChange.ResetOption) change).getKey();
        return key.equals("retention");
    }

    private void requireAllowed(ResolvedCatalogTable table) {
        if (table.getOptions().containsKey(CONNECTOR)) {
            scope.role().requireAdmin("declare connectors");
        } else {
            scope.role().requireAnalyst("create streams");
        }
    }

    private Answer createTemporary(String tag, Operation create, ObjectIdentifier identifier, CatalogBaseTable table) {
        scope.environment().executeInternal(create);
        scope.session().temporaries().addTable(identifier, table);
        return Answer.Done.of(tag);
    }
}
