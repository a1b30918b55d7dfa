package dev.weir.planner.optimize;

import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.ProjectSetOpTransposeRule;
import org.apache.calcite.rel.rules.ReduceExpressionsRule.ProjectReduceExpressionsRule;

/** Calcite's rules for projections, kept from the plans whose answers they would change. */
final class ProjectRules {
    private ProjectRules() {}

    /** The given rule, or its narrower form. */
    static RelOptRule keepingAnswers(RelOptRule rule) {
        if (rule == CoreRules.PROJECT_SET_OP_TRANSPOSE) {
            return new ProjectBelowUnion();
        }
        return rule == CoreRules.PROJECT_REDUCE_EXPRESSIONS ? new ReduceUnlessWindowed() : rule;
    }

    /** {@code INTERSECT ALL} and {@code EXCEPT ALL} compare whole rows, so no column may be left out below them. */
    private static final class ProjectBelowUnion extends ProjectSetOpTransposeRule {
        ProjectBelowUnion() {
            super(ProjectSetOpTransposeRule.Config.DEFAULT);
        }

        @Override
        public boolean matches(RelOptRuleCall call) {
            return call.rel(1) instanceof Union;
        }
    }

    /** After {@code WHERE window_start = …} the column would become a constant, which hides the window. */
    private static final class ReduceUnlessWindowed extends ProjectReduceExpressionsRule {
        ReduceUnlessWindowed() {
            super(ProjectReduceExpressionsRuleConfig.DEFAULT);
        }

        @Override
        public boolean matches(RelOptRuleCall call) {
            boolean filtered = false;
            RelNode node = call.rel(0);
            for (;
                    node instanceof Project || node instanceof Filter;
                    node = node.getInput(0).stripped()) {
                filtered |= node instanceof Filter;
            }
            return !(filtered && node instanceof TableFunctionScan);
        }
    }
}
