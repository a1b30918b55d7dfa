package dev.weir.planner.statement;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.dialect.UnsizedNumbers;
import dev.weir.planner.statement.Statement.Query;
import dev.weir.planner.text.TextComparisons;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.flink.sql.parser.ddl.SqlAddJar;
import org.apache.flink.sql.parser.ddl.SqlCreateFunction;
import org.apache.flink.sql.parser.ddl.SqlDropFunction;
import org.apache.flink.sql.parser.ddl.SqlReset;
import org.apache.flink.sql.parser.ddl.SqlSet;
import org.apache.flink.sql.parser.ddl.SqlStopJob;
import org.apache.flink.sql.parser.ddl.SqlUseDatabase;
import org.apache.flink.sql.parser.ddl.catalog.SqlUseCatalog;
import org.apache.flink.sql.parser.ddl.materializedtable.SqlAlterMaterializedTable;
import org.apache.flink.sql.parser.ddl.materializedtable.SqlAlterMaterializedTableAsQuery;
import org.apache.flink.sql.parser.ddl.materializedtable.SqlAlterMaterializedTableRefresh;
import org.apache.flink.sql.parser.ddl.materializedtable.SqlAlterMaterializedTableResume;
import org.apache.flink.sql.parser.ddl.materializedtable.SqlAlterMaterializedTableSuspend;
import org.apache.flink.sql.parser.ddl.materializedtable.SqlCreateMaterializedTable;
import org.apache.flink.sql.parser.ddl.materializedtable.SqlDropMaterializedTable;
import org.apache.flink.sql.parser.ddl.table.SqlAlterTable;
import org.apache.flink.sql.parser.ddl.table.SqlCreateTable;
import org.apache.flink.sql.parser.ddl.table.SqlCreateTableAs;
import org.apache.flink.sql.parser.ddl.table.SqlDropTable;
import org.apache.flink.sql.parser.ddl.view.SqlAlterView;
import org.apache.flink.sql.parser.ddl.view.SqlCreateView;
import org.apache.flink.sql.parser.ddl.view.SqlDropView;
import org.apache.flink.sql.parser.dml.RichSqlInsert;
import org.apache.flink.sql.parser.dml.SqlExecute;
import org.apache.flink.sql.parser.dml.SqlStatementSet;
import org.apache.flink.sql.parser.dql.SqlRichDescribeFunction;
import org.apache.flink.sql.parser.dql.SqlRichDescribeTable;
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
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.operations.PlannerQueryOperation;
import org.apache.flink.table.planner.operations.SqlNodeConvertContext;
import org.apache.flink.table.planner.operations.SqlNodeToOperationConversion;
import org.apache.flink.table.planner.parse.ExtendedParser;
import org.apache.flink.table.planner.utils.MaterializedTableUtils;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Parses with Flink's grammar, and sorts the result into the statements that Weir runs. */
public final class StatementParser {
    private static final Set<Class<? extends SqlNode>> STOCK = Set.of(
            SqlAlterTable.class,
            SqlDropTable.class,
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

    private static final Set<String> QUERY_WORDS = Set.of("SELECT", "WITH", "VALUES", "TABLE");
    private static final Set<String> EXPLAINABLE =
            Set.of("CREATE", "ALTER", "REPLACE", "INSERT", "UPSERT", "EXECUTE", "STATEMENT");

    private final PlannerBase planner;
    private final CatalogManager catalogs;

    public StatementParser(TableEnvironmentInternal environment) {
        planner = (PlannerBase) ((TableEnvironmentImpl) environment).getPlanner();
        catalogs = environment.getCatalogManager();
    }

    public Statement parse(SqlTokens tokens) {
        if (tokens.get(0).is("SET") || tokens.get(0).is("RESET")) {
            Optional<Operation> unquoted = ExtendedParser.INSTANCE.parse(tokens.between(0, tokens.end() - 1));
            if (unquoted.isPresent()) {
                return new Statement.Stock(unquoted::get);
            }
        }
        return tokens.get(0).is("EXPLAIN") ? explain(tokens) : classify(syntaxOf(tokens), tokens);
    }

    /** Flink's grammar explains neither a materialized table nor its creation, so those are told by their words. */
    private Statement explain(SqlTokens tokens) {
        boolean keywords = tokens.get(1).is("MATERIALIZED") && tokens.get(2).is("TABLE");
        int first = keywords ? 3 : 1;
        if (keywords || isOnlyAName(tokens, first)) {
            requireName(tokens, first);
            String name = tokens.between(first, tokens.end() - 1);
            return new Statement.ExplainJob(
                    qualify(planner.createFlinkPlanner().parser().parseIdentifier(name)));
        }
        if (!tokens.get(1).is("CREATE") && !tokens.get(1).is("ALTER")) {
            syntaxOf(tokens);
        }
        int start = tokens.firstOutsideParentheses(
                1, i -> startsQuery(tokens, i) || EXPLAINABLE.stream().anyMatch(tokens.get(i)::is));
        SqlTokens explained = tokens.from(start);
        return new Statement.Explain(classify(syntaxOf(explained), explained));
    }

    private static boolean isOnlyAName(SqlTokens tokens, int first) {
        return afterName(tokens, first) == tokens.end()
                && tokens.get(tokens.end() - 1).isName();
    }

    private static void requireName(SqlTokens tokens, int first) {
        if (!isOnlyAName(tokens, first)) {
            throw tokens.get(Math.min(afterName(tokens, first), tokens.end() - 1))
                    .blame(new WeirException(
                            ErrorCode.SYNTAX_ERROR, "EXPLAIN MATERIALIZED TABLE takes just the table's name."));
        }
    }

    private static int afterName(SqlTokens tokens, int first) {
        int next = first;
        while (tokens.get(next).isName() && tokens.get(next + 1).is(".")) {
            next += 2;
        }
        return tokens.get(next).isName() ? next + 1 : next;
    }

    private Statement classify(SqlNode node, SqlTokens tokens) {
        if (node instanceof SqlExecute execute) {
            return classify(execute.getStatement(), tokens.from(1));
        } else if (node instanceof RichSqlInsert insert) {
            return insert(insert, tokens);
        } else if (node instanceof SqlStatementSet set) {
            return insertSet(set, tokens);
        } else if (node.getKind().belongsTo(SqlKind.QUERY)) {
            return new Statement.Select(() -> query(node, tokens));
        } else if (node instanceof SqlCreateMaterializedTable create) {
            return createMaterialized(create, tokens);
        } else if (node instanceof SqlAlterMaterializedTable alter) {
            return alterMaterialized(alter, tokens);
        } else if (node instanceof SqlDropMaterializedTable drop) {
            return new Statement.DropMaterialized(qualify(drop.getFullName()), drop.getIfExists());
        } else if (node instanceof SqlShowCreateMaterializedTable show) {
            return new Statement.ShowCreateMaterialized(qualify(show.getMaterializedTableName()));
        } else if (node instanceof SqlCreateTableAs create) {
            return createTableAs(create, tokens);
        } else if (node instanceof SqlCreateTable create) {
            UnsizedNumbers.widenColumns(create);
            return new Statement.Stock(stock(node));
        } else if (node instanceof SqlCreateView) {
            return new Statement.CreateView(stock(node), queryAfterAs(tokens));
        } else if (node.getKind() == SqlKind.PROCEDURE_CALL) {
            SqlCall call = ((SqlCall) node).operand(0);
            return new Statement.Call(
                    call.getOperator().getNameAsId().names,
                    () -> CallArguments.evaluate(
                            call.getOperandList(), new SqlNodeConvertContext(planner.createFlinkPlanner(), catalogs)));
        } else if (STOCK.stream().anyMatch(type -> type.isInstance(node))) {
            return new Statement.Stock(stock(node));
        }
        return new Statement.Foreign((tokens.get(0).text() + " " + tokens.get(1).text()).toUpperCase(Locale.ROOT));
    }

    /** The type that each question mark in the statement's query must have. */
    public List<LogicalTypeRoot> parameterTypes(SqlTokens tokens) {
        boolean afterAs = tokens.get(0).is("CREATE") || tokens.get(0).is("ALTER");
        int start = tokens.firstOutsideParentheses(
                0, i -> startsQuery(tokens, i) && (!afterAs || tokens.get(i - 1).is("AS")));
        if (start == tokens.end()) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "Only a query tells the types of its parameters.");
        }
        FlinkPlannerImpl flink = planner.createFlinkPlanner();
        SqlNode validated = flink.validate(syntaxOf(tokens.from(start)));
        Map<Integer, LogicalTypeRoot> types = new TreeMap<>();
        validated.accept(new SqlShuttle() {
            @Override
            public SqlNode visit(SqlDynamicParam mark) {
                RelDataType type = flink.getOrCreateSqlValidator().getValidatedNodeType(mark);
                types.put(mark.getIndex(), FlinkTypeFactory.toLogicalType(type).getTypeRoot());
                return mark;
            }
        });
        return List.copyOf(types.values());
    }

    private Supplier<Operation> stock(SqlNode node) {
        return () -> SqlNodeToOperationConversion.convert(planner.createFlinkPlanner(), catalogs, node)
                .orElseThrow();
    }

    private Statement insertSet(SqlStatementSet set, SqlTokens tokens) {
        List<Statement.Insert> inserts = new ArrayList<>();
        int end = 0;
        for (RichSqlInsert insert : set.getInserts()) {
            int start = tokens.firstOutsideParentheses(end, i -> tokens.get(i).is("INTO")) - 1;
            end = tokens.firstOutsideParentheses(start, i -> tokens.get(i).is(";"));
            inserts.add(insert(insert, tokens.slice(start, end)));
        }
        return new Statement.InsertSet(inserts);
    }

    private Statement.Insert insert(RichSqlInsert insert, SqlTokens tokens) {
        refuseIf(
                insert.isOverwrite() || insert.isUpsert(),
                insert,
                "Only INSERT INTO is supported.",
                "Use a materialized table to replace rows.");
        SqlIdentifier written = (SqlIdentifier) insert.getTargetTableID();
        ObjectIdentifier target = qualify(written);
        SqlNodeList columns = insert.getTargetColumnList();
        // Hints, a partition and the columns lie between the name and the query.
        int afterName = 1 + 2 * written.names.size();
        int start = tokens.firstOutsideParentheses(afterName, i -> startsQuery(tokens, i));
        String head = "INSERT INTO " + target.asSerializableString()
                + (start > afterName ? " " + tokens.between(afterName, start - 1) : "");
        Supplier<Query> source = queryAt(tokens, start);
        return new Statement.Insert(
                target,
                columns == null
                        ? List.of()
                        : columns.stream()
                                .map(column -> ((SqlIdentifier) column).getSimple())
                                .toList(),
                source,
                () -> head + "\n" + source.get().expanded());
    }

    private static boolean startsQuery(SqlTokens tokens, int index) {
        int first = index;
        while (tokens.get(first).is("(")) {
            first++;
        }
        return QUERY_WORDS.stream().anyMatch(tokens.get(first)::is);
    }

    private Statement createTableAs(SqlCreateTableAs create, SqlTokens tokens) {
        refuseIf(
                create.isTemporary()
                        || !create.getProperties().isEmpty()
                        || !create.getColumnList().isEmpty()
                        || create.getWatermark().isPresent(),
                create,
                "CREATE TABLE AS makes an ordinary table, so it takes no columns, watermark or options.",
                "Declare the table first, and fill it with INSERT INTO.");
        return new Statement.CreateTableAs(qualify(create.getFullName()), create.isIfNotExists(), queryAfterAs(tokens));
    }

    private Statement createMaterialized(SqlCreateMaterializedTable create, SqlTokens tokens) {
        refuseIf(
                !create.getTableConstraints().isEmpty(),
                create,
                "A materialized table takes no declared key.",
                "Leave it out: Weir derives the key from the query.");
        refuseIf(
                !create.getPartitionKeyList().isEmpty() || create.getDistribution() != null,
                create,
                "A materialized table is one PostgreSQL table, so it can't be partitioned or distributed.",
                "Leave the clause out.");
        refuseIf(
                !create.getColumnList().isEmpty() || create.getWatermark().isPresent() || create.getStartMode() != null,
                create,
                "A materialized table takes its columns and its start from its query.",
                "Leave the clause out, and name the columns in the select list.");
        refuseIf(
                tokens.get(1).is("OR"),
                create,
                "CREATE OR ALTER is not supported.",
                "Use CREATE MATERIALIZED TABLE, or ALTER MATERIALIZED TABLE … AS.");
        refuseIf(
                create.getRefreshMode() != null
                        && "FULL".equalsIgnoreCase(create.getRefreshMode().name()),
                create,
                "REFRESH_MODE = FULL is not supported.",
                "Leave it out, and set the option 'reconcile-every' to recompute on a schedule.");
        return new Statement.CreateMaterialized(
                qualify(create.getFullName()),
                create.getProperties(),
                create.getFreshness() == null
                        ? null
                        : MaterializedTableUtils.getMaterializedTableFreshness(create.getFreshness())
                                .toDuration(),
                create.getComment(),
                queryAfterAs(tokens));
    }

    private Statement alterMaterialized(SqlAlterMaterializedTable alter, SqlTokens tokens) {
        ObjectIdentifier name = qualify(alter.getFullName());
        if (alter instanceof SqlAlterMaterializedTableAsQuery) {
            return new Statement.AlterMaterializedAs(name, queryAfterAs(tokens));
        } else if (alter instanceof SqlAlterMaterializedTableSuspend) {
            return new Statement.Suspend(name);
        } else if (alter instanceof SqlAlterMaterializedTableResume resume
                && resume.getProperties().isEmpty()) {
            return new Statement.Resume(name);
        } else if (alter instanceof SqlAlterMaterializedTableRefresh refresh && isEmpty(refresh.getPartitionSpec())) {
            return new Statement.Refresh(name);
        }
        throw new WeirException(ErrorCode.NOT_SUPPORTED, "This form of ALTER MATERIALIZED TABLE is not supported.")
                .withHint("Use SUSPEND, RESUME, REFRESH or AS SELECT, or drop the table and create it again.");
    }

    private Supplier<Query> queryAfterAs(SqlTokens tokens) {
        return queryAt(
                tokens, tokens.firstOutsideParentheses(0, i -> tokens.get(i).is("AS")) + 1);
    }

    /** Parses anew at each call, because validation rewrites the tree that it is given. */
    private Supplier<Query> queryAt(SqlTokens tokens, int start) {
        return () -> {
            SqlTokens query = tokens.from(start);
            return query(syntaxOf(query), query);
        };
    }

    private Query query(SqlNode syntax, SqlTokens tokens) {
        FlinkPlannerImpl flink = planner.createFlinkPlanner();
        Expansion expansion = new Expansion(tokens, syntax);
        RelNode rows = flink.rel(flink.validate(syntax)).project();
        TextComparisons.check(rows);
        String expanded =
                expansion.text(planner.functionCatalog(), rows.getRowType().getFieldNames());
        return new Query(new PlannerQueryOperation(rows, () -> expanded), expanded);
    }

    private SqlNode syntaxOf(SqlTokens tokens) {
        SqlNodeList statements = planner.createFlinkPlanner().parser().parseSqlList(tokens.sql());
        if (statements.size() != 1) {
            throw new WeirException(ErrorCode.SYNTAX_ERROR, "Send one statement at a time.");
        }
        return statements.get(0);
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
                    .at(
                            place.getParserPosition().getLineNum(),
                            place.getParserPosition().getColumnNum());
        }
    }
}
