/**
 * The scalar functions and casts that Weir computes itself, because Flink's answers are not PostgreSQL's. The planner's
 * dialect puts a call to a {@link dev.weir.engine.scalar.Scalar} in the place of Flink's own.
 */
package dev.weir.engine.scalar;
