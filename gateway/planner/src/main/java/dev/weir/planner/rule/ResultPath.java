package dev.weir.planner.rule;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.time.Firing;
import dev.weir.planner.analyze.EventTimeNodes;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.table.FiringOptions;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;

/**
 * The last stretch of a plan, in which rows are only filtered and projected.
 *
 * @param origin the node that makes the rows
 * @param calcs what follows it, in order
 */
public record ResultPath(ExecNode<?> origin, List<ExecNode<?>> calcs) {
    public static ResultPath to(ExecNode<?> root) {
        List<ExecNode<?>> calcs = new ArrayList<>();
        ExecNode<?> node = root;
        for (; node instanceof StreamExecCalc; node = Nodes.input(node)) {
            calcs.add(0, node);
        }
        return new ResultPath(node, calcs);
    }

    /**
     * Decides how the firing that was asked for is carried out.
     *
     * @param showsCorrections whether anyone would see, and the target could take, a result that changes
     */
    public Firing settle(Firing asked, boolean showsCorrections) {
        boolean plain = isPlainWindowAggregate();
        if (asked.hasPanes()) {
            if (!plain || isSession()) {
                throw refusal(FiringOptions.PANES, "a plain TUMBLE, HOP or CUMULATE aggregate");
            }
            if (calcs.stream().anyMatch(calc -> Calc.of(calc).condition() != null)) {
                throw refusal(FiringOptions.PANES, "a query without HAVING");
            }
            return asked;
        }
        if (asked.firesEarly() && !plain) {
            throw refusal(FiringOptions.EARLY_FIRE, "a plain window aggregate");
        }
        return plain && showsCorrections ? asked : asked.onlyWhenFinal();
    }

    /** Whether late rows reach the origin as they come, and its results go nowhere but to the target. */
    private boolean isPlainWindowAggregate() {
        return Aggregation.of(origin).filter(Aggregation::isWindowed).isPresent()
                && Nodes.upstream(Nodes.input(origin)).stream().noneMatch(EventTimeNodes::judgesLateness);
    }

    private boolean isSession() {
        return Aggregation.of(origin)
                .filter(aggregation -> aggregation.declared().merges())
                .isPresent();
    }

    private static WeirException refusal(String option, String needed) {
        return new WeirException(ErrorCode.NOT_SUPPORTED, "The option '" + option + "' needs " + needed + ".")
                .near(option);
    }
}
