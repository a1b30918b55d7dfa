package dev.weir.planner.analyze;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.key.KeyDerivation;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.sql.SqlOperator;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.StateMetadata;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecChangelogNormalize;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExchange;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecGroupAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecOverAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalJoin;
import org.apache.flink.util.TimeUtils;

/** Refuses the plans in which an operator would forget a row, or fail to recognise it when it is withdrawn. */
public record LastingState(KeyDerivation facts, TableConfig config, boolean live) {
    public void require(ExecNode<?> root) {
        for (ExecNode<?> node : Nodes.upstream(root)) {
            if (expiresState(node)) {
                throw new WeirException(
                                ErrorCode.NOT_SUPPORTED,
                                "With a time to live for its state, this query would forget rows that still count.")
                        .withHint("RESET 'table.exec.state.ttl', and leave out STATE_TTL. A window, an interval join or"
                                + " DEDUPLICATE bounds state by event time.")
                        .near("SELECT");
            }
            if (live && node instanceof StreamExecExchange) {
                Nodes.upstream(node).forEach(this::requireRepeatable);
            }
        }
    }

    private boolean expiresState(ExecNode<?> node) {
        if (node instanceof StreamExecOverAggregate || node instanceof StreamExecTemporalJoin) {
            return !config.getIdleStateRetention().isZero();
        }
        boolean keepsRows = node instanceof StreamExecJoin
                || node instanceof StreamExecRank
                || node instanceof StreamExecDeduplicate
                || node instanceof StreamExecChangelogNormalize
                || (live && node instanceof StreamExecGroupAggregate);
        List<StateMetadata> states = keepsRows ? NodeFields.STATE_METADATA_LIST.orNull(node) : null;
        return states != null
                && states.stream()
                        .anyMatch(state ->
                                !TimeUtils.parseDuration(state.getStateTtl()).isZero());
    }

    private void requireRepeatable(ExecNode<?> node) {
        if (node instanceof StreamExecCalc && facts.of(node).changes()) {
            Calc.of(node)
                    .expressions()
                    .forEach(expression -> expression.accept(new RexVisitorImpl<Void>(true) {
                        @Override
                        public Void visitCall(RexCall call) {
                            SqlOperator function = call.getOperator();
                            if (!function.isDeterministic() || function.isDynamicFunction()) {
                                throw unrepeatable(function.getName());
                            }
                            return super.visitCall(call);
                        }
                    }));
        }
    }

    private static WeirException unrepeatable(String function) {
        return new WeirException(
                        ErrorCode.NOT_SUPPORTED,
                        function + " may give another answer when a row that is updated has to be withdrawn.")
                .withHint("Call it in the outermost SELECT, or before the rows are grouped or ranked.")
                .near(function);
    }
}
