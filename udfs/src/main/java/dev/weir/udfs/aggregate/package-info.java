/** Aggregates whose accumulators can be merged, so that windows can share slices. */
package dev.weir.udfs.aggregate;
