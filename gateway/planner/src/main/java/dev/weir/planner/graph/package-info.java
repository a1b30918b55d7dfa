/**
 * Reads and builds plans: {@code Rels} is for Calcite's, which the optimizer works on, and {@code Nodes} for Flink's
 * finished one.
 */
package dev.weir.planner.graph;
