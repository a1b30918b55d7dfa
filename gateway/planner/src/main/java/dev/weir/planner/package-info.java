/**
 * Turns a statement's query into a job. {@link dev.weir.planner.QueryPlanner} is the way in, and the steps come in this
 * order: {@code statement} parses, with {@code dialect}; {@code optimize} runs Flink's optimizer; {@code analyze} and
 * {@code key} check the plan and say what it yields; {@code rule} rewrites it for Weir's operators.
 */
package dev.weir.planner;
