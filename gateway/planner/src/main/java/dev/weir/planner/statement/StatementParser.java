package dev.weir.planner.statement;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.Statement.Action;
import dev.weir.planner.statement.Statement.Query;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.flink.sql.parser.ddl.SqlAddJar;
import org.apache.flink.sql.parser.ddl.SqlAlterMaterializedTable;
import org.apache.flink.sql.parser.ddl.SqlAlterMaterializedTableAsQuery;
import org.apache.flink.sql.parser.ddl.SqlAlterMaterializedTableRefresh;
import org.apache.flink.sql.parser.ddl.SqlAlterMaterializedTableResume;
import org.apache.flink.sql.parser.ddl.SqlAlterMaterializedTableSuspend;
import org.apache.flink.sql.parser.ddl.SqlAlterTable;
import org.apache.flink.sql.parser.ddl.SqlAlterView;
import org.apache.flink.sql.parser.ddl.SqlCreateFunction;
import org.apache.flink.sql.parser.ddl.SqlCreateMaterializedTable;
import org.apache.flink.sql.parser.ddl.SqlCreateTable;
import org.apache.flink.sql.parser.ddl.SqlCreateTableAs;
import org.apache.flink.sql.parser.ddl.SqlCreateView;
import org.apache.flink.sql.parser.ddl.SqlDropFunction;
import org.apache.flink.sql.parser.ddl.SqlDropMaterializedTable;
import org.apache.flink.sql.parser.ddl.SqlDropTable;
import org.apache.flink.sql.parser.ddl.SqlDropView;
import org.apache.flink.sql.parser.ddl.SqlReset;
import org.apache.flink.sql.parser.ddl.SqlSet;
import org.apache.flink.sql.parser.ddl.SqlStopJob;
import org.apache.flink.sql.parser.ddl.SqlUseCatalog;
import org.apache.flink.sql.parser.ddl.SqlUseDatabase;
import org.apache.flink.sql.parser.dml.RichSqlInsert;
import org.apache.flink.sql.parser.dml.SqlExecute;
import org.apache.flink.sql.parser.dml.SqlStatementSet;
import org.apache.flink.sql.parser.dql.SqlRichDescribeFunction;
import org.apache.flink.sql.parser.dql.SqlRichDescribeTable;
import org.apache.flink.sql.parser.dql.SqlRichExplain;
import org.apache.flink.sql.parser.dql.SqlShowCall;
import org.apache.flink.sql.parser.dql.SqlShowCreateMaterializedTable;
import org.apache.flink.sql.parser.dql.SqlShowCreateTable;
import org.apache.flink.sql.parser.dql.SqlShowCreateView;
import org.apache.flink.sql.parser.dql.SqlShowCurrentCatalog;
import org.apache.flink.sql.parser.dql.SqlShowCurrentDatabase;
import org.apache.flink.sql.parser.dql.SqlShowJars;
import org.apache.flink.sql.parser.dql.SqlShowJobs;
import org.apache.flink.sql.parser.dql.SqlShowModules;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.UnresolvedIdentifier;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.planner.calcite.FlinkPlannerImpl;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.operations.PlannerQueryOperation;
import org.apache.flink.table.planner.operations.SqlNodeConvertContext;
import org.apache.flink.table.planner.operations.SqlNodeToOperationConversion;
import org.apache.flink.table.planner.parse.ExtendedParser;
import org.apache.flink.table.planner.utils.MaterializedTableUtils;
import org.apache.flink.table.planner.utils.OperationConverterUtils;

/** Parses with Flink's grammar, and sorts the result into the statements that Weir runs. */
public final class StatementParser {
    private static final Set<Class<? extends SqlNode>> STOCK = Set.of(
            SqlCreateTable.class,
            SqlAlterTable.class,
            SqlDropTable.class,
            SqlCreateView.class,
            SqlAlterView.class,
            SqlDropView.class,
            SqlCreateFunction.class,
            SqlDropFunction.class,
            SqlAddJar.class,
            SqlSet.class,
            SqlReset.class,
            SqlUseCatalog.class,
            SqlUseDatabase.class,
            SqlStopJob.class,
            SqlShowCall.class,
            SqlShowCreateTable.class,
            SqlShowCreateView.class,
            SqlShowCurrentCatalog.class,
            SqlShowCurrentDatabase.class,
            SqlShowJars.class,
            SqlShowJobs.class,
            SqlShowModules.class,
            SqlRichDescribeTable.class,
            SqlRichDescribeFunction.class);

    private static final int INSERT_SOURCE = 2;

    private final PlannerBase planner;
    private final CatalogManager catalogs;

    public StatementParser(TableEnvironmentInternal environment) {
        planner = (PlannerBase) ((TableEnvironmentImpl) environment).getPlanner();
        catalogs = environment.getCatalogManager();
    }

    public Statement parse(SqlTokens tokens) {
        if (tokens.get(0).is("SET") || tokens.get(0).is("RESET")) {
            Optional<Operation> unquoted =
                    ExtendedParser.INSTANCE.parse(tokens.blankedBefore(0).strip());
            if (unquoted.isPresent()) {
                return new Statement.Stock(unquoted::get);
            }
        }
        return tokens.get(0).is("EXPLAIN") ? explain(tokens) : classify(() -> syntaxOf(tokens.sql()), tokens);
    }

    /** Flink's grammar explains neither a materialized table nor its creation, so those are told by their words. */
    private Statement explain(SqlTokens tokens) {
        int count = tokens.words().size() - (tokens.get(tokens.words().size() - 1).is(";") ? 1 : 0);
        if (tokens.get(1).is("CREATE") || tokens.get(1).is("ALTER")) {
            return new Statement.Explain(parse(new SqlTokens(tokens.blankedBefore(1))));
        }
        boolean keywords = tokens.get(1).is("MATERIALIZED") && tokens.get(2).is("TABLE");
        int first = keywords ? 3 : 1;
        if (count > first && (keywords || count == 2 || tokens.get(2).is("."))) {
            SqlIdentifier name = planner.createFlinkPlanner().parser().parseIdentifier(tokens.between(first, count - 1));
            return new Statement.OnMaterialized(Action.EXPLAIN, qualify(name), false);
        }
        return new Statement.Explain(
                classify(() -> ((SqlRichExplain) syntaxOf(tokens.sql())).getStatement(), tokens));
    }

    /** @param syntax parses anew at each call, because validation rewrites the tree that it is given */
    private Statement classify(Supplier<SqlNode> syntax, SqlTokens tokens) {
        SqlNode node = syntax.get();
        if (node instanceof SqlExecute) {
            return classify(() -> ((SqlExecute) syntax.get()).getStatement(), tokens);
        } else if (node instanceof RichSqlInsert) {
            return insert(() -> (RichSqlInsert) syntax.get());
        } else if (node instanceof SqlStatementSet set) {
            return new Statement.InsertSet(IntStream.range(0, set.getInserts().size())
                    .mapToObj(i -> insert(() -> ((SqlStatementSet) syntax.get()).getInserts().get(i)))
                    .toList());
        } else if (node.getKind().belongsTo(SqlKind.QUERY)) {
            return new Statement.Select(() -> query(syntax.get()));
        } else if (node instanceof SqlCreateMaterializedTable create) {
            return createMaterialized(create);
        } else if (node instanceof SqlAlterMaterializedTable alter) {
            return alterMaterialized(alter);
        } else if (node instanceof SqlDropMaterializedTable drop) {
            return new Statement.OnMaterialized(Action.DROP, qualify(drop.fullTableName()), drop.getIfExists());
        } else if (node instanceof SqlShowCreateMaterializedTable show) {
            return new Statement.OnMaterialized(Action.SHOW_CREATE, qualify(show.getMaterializedTableName()), false);
        } else if (node instanceof SqlCreateTableAs create) {
            return createTableAs(create);
        } else if (node.getKind() == SqlKind.PROCEDURE_CALL) {
            SqlCall call = ((SqlCall) node).operand(0);
            return new Statement.Call(
                    call.getOperator().getNameAsId().names,
                    () -> Arguments.evaluate(call.getOperandList(), context(planner.createFlinkPlanner())));
        } else if (STOCK.stream().anyMatch(type -> type.isInstance(node))) {
            return new Statement.Stock(() -> SqlNodeToOperationConversion.convert(
                            planner.createFlinkPlanner(), catalogs, node)
                    .orElseThrow());
        }
        return new Statement.Foreign((tokens.get(0).text() + " " + tokens.get(1).text()).toUpperCase(Locale.ROOT));
    }

    private Statement.Insert insert(Supplier<RichSqlInsert> syntax) {
        RichSqlInsert insert = syntax.get();
        refuseIf(insert.isOverwrite(), insert, "INSERT OVERWRITE is not supported.", "Use a materialized table.");
        ObjectIdentifier target = qualify((SqlIdentifier) insert.getTargetTableID());
        SqlNodeList columns = insert.getTargetColumnList();
        Supplier<String> expanded = () -> {
            FlinkPlannerImpl flink = planner.createFlinkPlanner();
            RichSqlInsert whole = syntax.get();
            ((SqlIdentifier) whole.getTargetTableID()).setNames(target.toList(), null);
            whole.setOperand(INSERT_SOURCE, flink.validate(whole.getSource()));
            return context(flink).toQuotedSqlString(whole);
        };
        return new Statement.Insert(
                target,
                columns == null ? List.of() : OperationConverterUtils.getColumnNames(columns),
                () -> query(syntax.get().getSource()),
                expanded);
    }

    private Statement createTableAs(SqlCreateTableAs create) {
        refuseIf(
                create.isTemporary()
                        || !create.getPropertyList().isEmpty()
                        || !create.getColumnList().isEmpty()
                        || create.getWatermark().isPresent(),
                create,
                "CREATE TABLE AS makes an ordinary table, so it takes no columns, watermark or options.",
                "Declare the table first, and fill it with INSERT INTO.");
        return new Statement.CreateTableAs(
                qualify(create.getTableName()), create.isIfNotExists(), () -> query(create.getAsQuery()));
    }

    private Statement createMaterialized(SqlCreateMaterializedTable create) {
        create.getTableConstraint()
                .ifPresent(key -> refuseIf(
                        true,
                        key,
                        "A materialized table takes no declared key.",
                        "Leave it out: Weir derives the key from the query."));
        refuseIf(
                !create.getPartitionKeyList().isEmpty() || create.getDistribution() != null,
                create,
                "A materialized table is one PostgreSQL table, so it can't be partitioned or distributed.",
                "Leave the clause out.");
        refuseIf(
                create.getRefreshMode() != null && "FULL".equalsIgnoreCase(create.getRefreshMode().toValue()),
                create,
                "REFRESH_MODE = FULL is not supported.",
                "Leave it out, and set the option 'reconcile-every' to recompute on a schedule.");
        return new Statement.CreateMaterialized(
                qualify(create.getTableName()),
                OperationConverterUtils.getProperties(create.getPropertyList()),
                create.getFreshness() == null
                        ? null
                        : MaterializedTableUtils.getMaterializedTableFreshness(create.getFreshness())
                                .toDuration(),
                OperationConverterUtils.getComment(create.getComment()),
                () -> query(create.getAsQuery()));
    }

    private Statement alterMaterialized(SqlAlterMaterializedTable alter) {
        ObjectIdentifier name = qualify(alter.getTableName());
        if (alter instanceof SqlAlterMaterializedTableAsQuery as) {
            return new Statement.AlterMaterializedAs(name, () -> query(as.getAsQuery()));
        } else if (alter instanceof SqlAlterMaterializedTableSuspend) {
            return new Statement.OnMaterialized(Action.SUSPEND, name, false);
        } else if (alter instanceof SqlAlterMaterializedTableResume resume && isEmpty(resume.getPropertyList())) {
            return new Statement.OnMaterialized(Action.RESUME, name, false);
        } else if (alter instanceof SqlAlterMaterializedTableRefresh refresh && isEmpty(refresh.getPartitionSpec())) {
            return new Statement.OnMaterialized(Action.REFRESH, name, false);
        }
        throw new WeirException(ErrorCode.NOT_SUPPORTED, "This form of ALTER MATERIALIZED TABLE is not supported.")
                .withHint("Use SUSPEND, RESUME, REFRESH or AS SELECT, or drop the table and create it again.");
    }

    private Query query(SqlNode syntax) {
        FlinkPlannerImpl flink = planner.createFlinkPlanner();
        SqlNode validated = flink.validate(syntax);
        String expanded = context(flink).toQuotedSqlString(validated);
        return new Query(new PlannerQueryOperation(flink.rel(validated).project(), () -> expanded), expanded);
    }

    private SqlNode syntaxOf(String sql) {
        SqlNodeList statements = planner.createFlinkPlanner().parser().parseSqlList(sql);
        if (statements.size() != 1) {
            throw new WeirException(ErrorCode.SYNTAX_ERROR, "Send one statement at a time.");
        }
        return statements.get(0);
    }

    private SqlNodeConvertContext context(FlinkPlannerImpl flink) {
        return new SqlNodeConvertContext(flink, catalogs);
    }

    private ObjectIdentifier qualify(SqlIdentifier name) {
        return qualify(name.names.toArray(String[]::new));
    }

    private ObjectIdentifier qualify(String[] path) {
        return catalogs.qualifyIdentifier(UnresolvedIdentifier.of(path));
    }

    private static boolean isEmpty(@Nullable SqlNodeList list) {
        return list == null || list.isEmpty();
    }

    private static void refuseIf(boolean condition, SqlNode place, String message, String hint) {
        if (condition) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, message)
                    .withHint(hint)
                    .at(place.getParserPosition().getLineNum(), place.getParserPosition().getColumnNum());
        }
    }
}
