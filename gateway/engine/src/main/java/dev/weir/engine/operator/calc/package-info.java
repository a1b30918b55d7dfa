/** Operators that work on one row at a time, and account for the rows on which an expression fails. */
package dev.weir.engine.operator.calc;
