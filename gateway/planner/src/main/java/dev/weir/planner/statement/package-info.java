/** Parses a statement, tells its kind, and words what Flink and Calcite find wrong with it. */
package dev.weir.planner.statement;
