package dev.weir.server.planning;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.Statement;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Relation;
import dev.weir.server.sql.FlinkNames.Kind;
import java.util.Optional;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.operations.Operation;

/** Looks up what an {@code INSERT} writes. */
public record InsertTarget(Statement.Insert insert, StatementScope scope) {
    /** The target, if it is a table that PostgreSQL itself can load. */
    public Optional<Relation> inPostgres() {
        return temporary().isPresent()
                ? Optional.empty()
                : Optional.of(relation()).filter(target -> target.kind() == null || target.is(Kind.STORED_STREAM));
    }

    /** The connector table that a job is to write, if the role may. */
    public ResolvedCatalogTable connectorTable() {
        CatalogBaseTable table = temporary().orElseGet(() -> {
            Relation relation = relation();
            if (!relation.insertable()) {
                throw relation.denied("INSERT");
            }
            return scope.catalog().resolved(relation);
        });
        String name = insert.target().getObjectName();
        if (!(table instanceof CatalogTable connector)
                || !table.getOptions().containsKey(FactoryUtil.CONNECTOR.key())) {
            throw new WeirException(
                            ErrorCode.WRONG_OBJECT_TYPE,
                            "A job can't insert into \"" + name + "\", which is no connector table.")
                    .withHint("Use CREATE MATERIALIZED TABLE to keep a table up to date.")
                    .near(name);
        }
        return scope.catalogs().resolveCatalogTable(connector);
    }

    /** The source is converted first, so that leave to write the target is no leave to read it. */
    public Operation operation() {
        connectorTable();
        String expanded = insert.expanded().get();
        scope.catalog().allowTarget(Names.of(insert.target()));
        try {
            return scope.convert(expanded);
        } finally {
            scope.catalog().allowTarget(null);
        }
    }

    private Optional<CatalogBaseTable> temporary() {
        return scope.temporaries().table(insert.target());
    }

    private Relation relation() {
        return scope.catalog().require(insert.target(), "Table");
    }
}
