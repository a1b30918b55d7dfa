/**
 * Rewrites Flink's finished plan, so that Weir's operators replace or guard the stock ones. Each {@code Rule} says which
 * nodes it matches, and {@code PlanRewriter} lists them.
 */
package dev.weir.planner.rule;
