package dev.weir.planner.optimize;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.flink.table.planner.plan.logical.SessionWindowSpec;
import org.apache.flink.table.planner.plan.logical.WindowSpec;
import org.apache.flink.table.planner.plan.metadata.FlinkRelMetadataQuery;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalAggregate;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalWindowAggregate;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalWindowTableFunction;
import org.apache.flink.table.planner.plan.rules.physical.stream.ExpandWindowTableFunctionTransposeRule;
import org.apache.flink.table.planner.plan.rules.physical.stream.PullUpWindowTableFunctionIntoWindowAggregateRule;
import org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalGroupAggregateRule;
import org.apache.flink.table.planner.plan.rules.physical.stream.StreamPhysicalWindowAggregateRule;
import org.apache.flink.table.planner.plan.trait.RelWindowProperties;
import org.apache.flink.table.planner.plan.utils.WindowUtil;

/**
 * Flink moves filters and grouping sets to before the window function. That is harmless where a row's window follows
 * from its own time, but a session depends on which other rows are there. Such sessions are made first, and then
 * aggregated by their bounds, whatever the groups are.
 */
public final class SessionRules {
    private SessionRules() {}

    /** The given rule, or its form that leaves sessions as they are. */
    public static RelOptRule keepingSessions(RelOptRule rule) {
        if (rule instanceof PullUpWindowTableFunctionIntoWindowAggregateRule) {
            return new PullUp();
        }
        if (rule == StreamPhysicalWindowAggregateRule.INSTANCE()) {
            return new ByWindow();
        }
        if (rule == StreamPhysicalGroupAggregateRule.INSTANCE()) {
            return new ByGroup();
        }
        return rule instanceof ExpandWindowTableFunctionTransposeRule ? new Transpose() : rule;
    }

    private static final class PullUp extends PullUpWindowTableFunctionIntoWindowAggregateRule {
        PullUp() {
            super(INSTANCE.config);
        }

        @Override
        public boolean matches(RelOptRuleCall call) {
            if (!(windowOf(call.rel(3)) instanceof SessionWindowSpec session)) {
                return super.matches(call);
            }
            RexProgram program = call.<Calc>rel(2).getProgram();
            var partition = ImmutableBitSet.of(session.getPartitionKeyIndices());
            List<RexNode> groups = IntStream.of(
                            call.<StreamPhysicalWindowAggregate>rel(0).grouping())
                    .mapToObj(group ->
                            program.expandLocalRef(program.getProjectList().get(group)))
                    .toList();
            boolean groupsByPartition = groups.size() == partition.cardinality()
                    && groups.stream().allMatch(RexInputRef.class::isInstance)
                    && RelOptUtil.InputFinder.bits(groups, null).equals(partition);
            RexLocalRef filter = program.getCondition();
            RexNode condition = filter == null ? null : program.expandLocalRef(filter);
            boolean takesWholePartitions = condition == null
                    || (RexUtil.isDeterministic(condition)
                            && partition.contains(RelOptUtil.InputFinder.bits(condition)));
            return groupsByPartition && takesWholePartitions && super.matches(call);
        }
    }

    private static final class ByWindow extends StreamPhysicalWindowAggregateRule {
        ByWindow() {
            super((Config) ((RelRule<?>) INSTANCE()).config);
        }

        @Override
        public boolean matches(RelOptRuleCall call) {
            return super.matches(call) || groupsBySession(call.rel(0));
        }
    }

    private static final class ByGroup extends StreamPhysicalGroupAggregateRule {
        ByGroup() {
            super((Config) ((RelRule<?>) INSTANCE()).config);
        }

        @Override
        public boolean matches(RelOptRuleCall call) {
            return super.matches(call) && !groupsBySession(call.rel(0));
        }
    }

    private static boolean groupsBySession(FlinkLogicalAggregate aggregate) {
        RelWindowProperties windows = FlinkRelMetadataQuery.reuseOrCreate(
                        aggregate.getCluster().getMetadataQuery())
                .getRelWindowProperties(aggregate.getInput());
        return WindowUtil.groupingContainsWindowStartEnd(aggregate.getGroupSet(), windows)
                && windows.isRowtime()
                && windows.getWindowSpec() instanceof SessionWindowSpec;
    }

    private static final class Transpose extends ExpandWindowTableFunctionTransposeRule {
        Transpose() {
            super(INSTANCE.config);
        }

        @Override
        public boolean matches(RelOptRuleCall call) {
            return !(windowOf(call.rel(2)) instanceof SessionWindowSpec) && super.matches(call);
        }
    }

    private static WindowSpec windowOf(StreamPhysicalWindowTableFunction function) {
        return function.windowing().getWindow();
    }
}
