/**
 * Aggregates over numbered groups in flat arrays, for Weir's own operators. An {@code Aggregator} computes one
 * function.
 */
package dev.weir.engine.aggregate;
