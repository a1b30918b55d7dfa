/** Keeps comparisons right where Flink has only the text of a PostgreSQL value, such as an enum's or a uuid's. */
package dev.weir.planner.text;
