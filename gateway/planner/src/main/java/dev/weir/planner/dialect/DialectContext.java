package dev.weir.planner.dialect;

import dev.weir.planner.flink.PlannerFields;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Frameworks;
import org.apache.flink.table.planner.calcite.FlinkContext;
import org.apache.flink.table.planner.calcite.FlinkPlannerImpl;
import org.apache.flink.table.planner.calcite.FlinkRelOptClusterFactory;
import org.apache.flink.table.planner.calcite.FlinkRexBuilder;
import org.apache.flink.table.planner.delegation.PlannerContext;
import org.apache.flink.table.planner.parse.CalciteParser;
import org.jspecify.annotations.Nullable;

/** Flink's means of parsing, validating and converting SQL, with the dialect's parts put in. */
final class DialectContext extends PlannerContext {
    private final OwnCalls own;
    private final Folding folding;

    DialectContext(PlannerContext stock) {
        this(stock, stock.getFlinkContext());
    }

    private DialectContext(PlannerContext stock, FlinkContext flink) {
        super(
                flink.isBatchMode(),
                flink.getTableConfig(),
                flink.getModuleManager(),
                flink.getFunctionCatalog(),
                flink.getCatalogManager(),
                PlannerFields.ROOT_SCHEMA.of(stock),
                PlannerFields.TRAIT_DEFS.of(stock),
                flink.getClassLoader());
        var types = new Types(flink.getClassLoader());
        RelOptCluster cluster = FlinkRelOptClusterFactory.create(getCluster().getPlanner(), new FlinkRexBuilder(types));
        Statistics.install(cluster);
        PlannerFields.TYPE_FACTORY.set(this, types);
        PlannerFields.CLUSTER.set(this, cluster);
        PlannerFields.TYPE_FACTORY.set(getRexFactory(), types);
        own = new OwnCalls(getFlinkContext(), cluster.getRexBuilder());
        folding = new Folding(getFlinkContext(), cluster.getRexBuilder());
        cluster.getPlanner().setExecutor(folding);
    }

    @Override
    public CalciteParser createCalciteParser() {
        return createFlinkPlanner().parser();
    }

    @Override
    public FlinkPlannerImpl createFlinkPlanner() {
        var constants = new WrittenConstants(folding);
        FrameworkConfig stock = createFrameworkConfig();
        FrameworkConfig config = Frameworks.newConfigBuilder(stock)
                .parserConfig(stock.getParserConfig().withParserFactory(DialectParser::new))
                .operatorTable(new Operators(stock.getOperatorTable(), own))
                .convertletTable(new Conversions(own, constants))
                .executor(folding)
                // This early, the columns of grouping sets would pass for unique, and a DISTINCT over them be dropped.
                .sqlToRelConverterConfig(stock.getSqlToRelConverterConfig()
                        .addRelBuilderConfigTransform(builder -> builder.withAggregateUnique(true)))
                .build();
        return new FlinkPlannerImpl(config, this::createCatalogReader, getTypeFactory(), getCluster()) {
            @Override
            public RelRoot rel(SqlNode query) {
                RelRoot rows = super.rel(query);
                constants.check();
                return rows;
            }

            @Override
            public RexNode rex(SqlNode expression, RelDataType input, @Nullable RelDataType output) {
                RexNode value = super.rex(expression, input, output);
                constants.check();
                return value;
            }
        };
    }
}
