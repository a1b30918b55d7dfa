/** Gives Flink's SQL the types and meanings of PostgreSQL's, as it is parsed, validated and converted. */
package dev.weir.planner.dialect;
