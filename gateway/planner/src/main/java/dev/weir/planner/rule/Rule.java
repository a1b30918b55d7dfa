package dev.weir.planner.rule;

import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;

/** Rewrites one kind of node of Flink's plan. */
interface Rule {
    boolean matches(ExecNode<?> stock);

    /** @param inputs the node's inputs, which are rewritten as it asks for them */
    Rewritten apply(ExecNode<?> stock, Inputs inputs);
}
