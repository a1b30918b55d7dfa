package dev.weir.planner.rule;

import dev.weir.planner.dialect.ExactArithmetic;

/** To be applied to every expression of a plan, just before it is compiled. */
final class ExactArithmeticRule extends ExactArithmetic {
    ExactArithmeticRule(RewriteContext context) {
        super(context.planner().getFlinkContext(), context.rex());
    }
}
