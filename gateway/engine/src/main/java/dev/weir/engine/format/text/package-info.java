/**
 * What CSV, JSON and raw share: decoding in two passes, with no object for a row or for most values.
 *
 * <p>Take {@code 7,"a b",1.50}, of which a query wants the first and last fields. A {@code RowScanner} passes over the
 * chunk once, and puts in two cells of {@code Rows} where those fields lie: bytes 0 to 1, and 8 to 12. A {@code
 * FieldReader} then goes down each column and overwrites each span with its value: 7, and the unscaled 150. A string
 * keeps its span, and points into the chunk. {@code PackedRow} shows the cells to Flink as a row.
 */
package dev.weir.engine.format.text;
