/** Shows streams and tables to Flink's optimizer, which then tells what it wants read from each. */
package dev.weir.planner.table;
