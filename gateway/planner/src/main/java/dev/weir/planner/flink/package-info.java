/**
 * All of Weir's reflection into Flink and Calcite: each private field that it uses is a constant here, with its type and
 * its owners. {@code PrivateFieldTest} checks every one, so it is the first test to run against another version of Flink.
 */
package dev.weir.planner.flink;
