package dev.weir.planner;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.window.Firing;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.rewrite.ResultRule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.types.logical.RowType;

/** Decides what the target of an {@code INSERT INTO} receives. */
final class InsertPlan {
    private InsertPlan() {}

    static PlannedJob of(JobPlan plan, ExecNode<?> sink, ModifyOperation operation) {
        ExecNode<?> root = Nodes.input(sink);
        Map<String, String> options = new HashMap<>(plan.request().options());
        boolean upserts = false;
        if (operation instanceof SinkModifyOperation insert) {
            ResolvedCatalogTable target = insert.getContextResolvedTable().getResolvedTable();
            options.putAll(target.getOptions());
            options.putAll(insert.getDynamicOptions());
            upserts = target.getResolvedSchema().getPrimaryKey().isPresent();
        }
        boolean isLog = "kafka".equals(options.get("connector"));
        Firing asked = FiringOptions.read(options);
        if (asked.panes() != Firing.Panes.LATEST || (asked.firesEarly() && !upserts && !isLog)) {
            String option = asked.panes() != Firing.Panes.LATEST ? FiringOptions.PANES : FiringOptions.EARLY_FIRE;
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "This target can't take the option '" + option + "'.")
                    .withHint("Panes need a materialized table; early firing needs a primary key or a Kafka topic.");
        }
        Firing firing = plan.path().settle(asked, upserts || isLog);
        ResultRule rule = plan.rule(firing);
        RowType columns = Nodes.rowType(root);
        ExecNode<?> rows = rule.apply(false);
        Nodes.connect(sink, isLog && rule.correctsInPlace() ? ResultRule.appendingEveryFiring(rows) : rows);
        var shape = new ResultShape(
                columns,
                null,
                rule.correctsInPlace() || plan.factsOf(root).changes(),
                JobPlan.windows(plan.factsOf(root)),
                new ResultShape.Order(columns.getFieldCount(), List.of(), 0, -1));
        return plan.finished(shape, firing, rule.usesStockState(), sink, true);
    }
}
