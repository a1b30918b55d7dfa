/** Flink's optimizer, with steps and narrowed rules that keep it from the shapes that it gets wrong. */
package dev.weir.planner.optimize;
