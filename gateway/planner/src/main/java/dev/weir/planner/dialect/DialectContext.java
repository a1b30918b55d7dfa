package dev.weir.planner.dialect;

import dev.weir.planner.graph.Nodes;
import org.apache.calcite.tools.FrameworkConfig;
import org.apache.calcite.tools.Frameworks;
import org.apache.flink.table.planner.calcite.FlinkContext;
import org.apache.flink.table.planner.delegation.PlannerContext;

/** Flink's means of parsing, validating and converting SQL, with the dialect's parts put in. */
final class DialectContext extends PlannerContext {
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
                Nodes.property(stock, "rootSchema"),
                Nodes.property(stock, "traitDefs"),
                flink.getClassLoader());
    }

    @Override
    public FrameworkConfig createFrameworkConfig() {
        FrameworkConfig stock = super.createFrameworkConfig();
        return Frameworks.newConfigBuilder(stock)
                .operatorTable(new Operators(stock.getOperatorTable(), getFlinkContext(), getTypeFactory()))
                .build();
    }
}
