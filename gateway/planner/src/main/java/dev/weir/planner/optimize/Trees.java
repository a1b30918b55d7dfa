package dev.weir.planner.optimize;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;

/** Rebuilds a tree of relational operators. */
final class Trees {
    private Trees() {}

    /** Gives each node to {@code change}, after its inputs. */
    static RelNode bottomUp(RelNode node, UnaryOperator<RelNode> change) {
        List<RelNode> inputs =
                node.getInputs().stream().map(input -> bottomUp(input, change)).toList();
        return change.apply(inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs));
    }
}
