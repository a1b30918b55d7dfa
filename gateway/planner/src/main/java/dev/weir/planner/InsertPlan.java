package dev.weir.planner;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.time.Firing;
import dev.weir.planner.delivery.Destination;
import dev.weir.planner.delivery.Destination.Takes;
import dev.weir.planner.delivery.TargetTable;
import dev.weir.planner.delivery.TargetTables;
import dev.weir.planner.delivery.Targets;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.key.RowFacts;
import dev.weir.planner.key.TargetKey;
import dev.weir.planner.key.UpstreamKeys;
import dev.weir.planner.rule.ResultRewriter;
import dev.weir.planner.rule.TargetAssignment;
import dev.weir.planner.table.FiringOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowRank;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Decides what the target of an {@code INSERT INTO} receives. */
final class InsertPlan {
    /** Among a job's options, marks one whose checkpoint holds the state of Flink's own sink. */
    private static final String STOCK_SINK = "sink.stock";

    private final Map<String, String> options;
    private final TargetTable table;

    InsertPlan(PlannerBase planner, SinkModifyOperation insert) {
        ResolvedCatalogTable declared = insert.getContextResolvedTable().getResolvedTable();
        options = new HashMap<>(declared.getOptions());
        options.putAll(insert.getDynamicOptions());
        table = TargetTables.of(
                insert.getContextResolvedTable().getIdentifier(),
                declared.copy(options),
                planner.getTableConfig(),
                planner.getFlinkContext().getClassLoader());
    }

    boolean keepsStockSink(JobRequest request) {
        return request.options().containsKey(STOCK_SINK) && !table.options().containsKey(STOCK_SINK);
    }

    PlannedJob forOwnSink(JobPlan plan, ExecNode<?> root) {
        Destination destination = Targets.of(table);
        TargetAssignment.checkColumns(Nodes.rowType(root), table);
        Takes takes = destination.takes();
        RowFacts result = plan.factsOf(root);
        if (result.changes() && plan.isLive() && takes != Takes.UPSERTS && takes != Takes.CHANGELOG) {
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED,
                            "This query updates its rows, and \"" + table.name() + "\" can only be appended to.")
                    .withHint(
                            "Group by a window, or write to a jdbc or upsert-kafka table with a PRIMARY KEY, or in the format 'debezium-json'.")
                    .near(table.name());
        }
        Firing asked = askedFiring(takes == Takes.UPSERTS || takes == Takes.EVERY_FIRING);
        Firing firing =
                plan.path().settle(asked, takes == Takes.EVERY_FIRING || (takes == Takes.UPSERTS && plan.isLive()));
        ResultRewriter rule = plan.rule(firing);
        boolean keyed = !table.key().isEmpty() && (takes == Takes.UPSERTS || takes == Takes.CHANGELOG);
        if (keyed) {
            new UpstreamKeys(table.name(), plan::factsOf).check(root, table.key());
            new TargetKey(table.name(), table.filled().getFieldNames(), table.key())
                    .check(result, plan.isLive(), rule.correctsInPlace(), unranked(plan, rule));
        }

        ResultShape shape = shape(plan, root, rule);
        boolean nets = result.changes() && !plan.isLive();
        ExecNode<?> rows = nets ? rule.netted(rule.apply(null)) : rule.apply(null);
        if (takes == Takes.EVERY_FIRING && rule.correctsInPlace()) {
            rows = ResultRewriter.appendingEveryFiring(rows);
        }
        rows = new TargetAssignment(rule.context(), table, destination).apply(rows, keyed && result.key() != null);
        return plan.finished(rule, shape, nets, rows, destination.target());
    }

    PlannedJob forStockSink(JobPlan plan, ExecNode<?> sink) {
        boolean isLog = "kafka".equals(table.options().get("connector"));
        boolean showsCorrections = isLog || !table.key().isEmpty();
        Firing firing = plan.path().settle(askedFiring(showsCorrections), showsCorrections);
        ResultRewriter rule = plan.rule(firing);
        ResultShape shape = shape(plan, Nodes.input(sink), rule);
        ExecNode<?> rows = rule.apply(null);
        Nodes.connect(sink, isLog && rule.correctsInPlace() ? ResultRewriter.appendingEveryFiring(rows) : rows);
        return plan.finished(rule, shape, false, sink, null);
    }

    private Firing askedFiring(boolean showsCorrections) {
        Firing asked = FiringOptions.read(options);
        if (asked.hasPanes() || (asked.firesEarly() && !showsCorrections)) {
            String option = asked.hasPanes() ? FiringOptions.PANES : FiringOptions.EARLY_FIRE;
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "This target can't take the option '" + option + "'.")
                    .withHint(
                            "Panes need a materialized table; early firing needs upserts by a primary key, or a Kafka topic of plain rows.");
        }
        return asked;
    }

    /** A live Top-N without a window moves rows between ranks, so only its rank can be its key. */
    private static @Nullable RowFacts unranked(JobPlan plan, ResultRewriter rule) {
        ExecNode<?> origin = plan.path().origin();
        return origin instanceof StreamExecWindowRank || (origin instanceof StreamExecRank && !plan.isLive())
                ? TargetKey.through(
                        plan.path().calcs(),
                        plan.factsOf(Nodes.input(origin)),
                        rule.context().rex())
                : null;
    }

    private static ResultShape shape(JobPlan plan, ExecNode<?> root, ResultRewriter rule) {
        RowType columns = Nodes.rowType(root);
        return new ResultShape(
                columns,
                null,
                false,
                rule.correctsInPlace() || plan.factsOf(root).changes(),
                plan.windows(plan.factsOf(root)),
                new ResultShape.Order(columns.getFieldCount(), List.of(), 0, -1));
    }
}
