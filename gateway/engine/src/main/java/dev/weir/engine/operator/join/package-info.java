/** Joins in event time: of the rows of one window, and of those within an interval of each other. */
package dev.weir.engine.operator.join;
