package dev.weir.planner.optimize;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;

/** Rebuilds a tree of relational operators. */
final class Trees {
    private Trees() {}

    /** As {@link #bottomUp}, within subqueries too. */
    static RelNode withSubqueries(RelNode root, UnaryOperator<RelNode> change) {
        return bottomUp(
                root,
                node -> change.apply(node.accept(new RexShuttle() {
                    @Override
                    public RexNode visitSubQuery(RexSubQuery subquery) {
                        RelNode rows = withSubqueries(subquery.rel, change);
                        return rows == subquery.rel ? subquery : subquery.clone(rows);
                    }
                })));
    }

    /** Gives each node to {@code change}, after its inputs. */
    static RelNode bottomUp(RelNode node, UnaryOperator<RelNode> change) {
        List<RelNode> inputs =
                node.getInputs().stream().map(input -> bottomUp(input, change)).toList();
        return change.apply(inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs));
    }
}
