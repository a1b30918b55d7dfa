/** Checks the table of an {@code INSERT INTO}, and makes the target that its rows are delivered to. */
package dev.weir.planner.delivery;
