/**
 * The ledger is all that a job has to tell besides its results: late rows, rejected rows, notices and progress.
 * Operators send it on a side output to the sink, which commits it in the same transaction as the results.
 *
 * <p>Say that a topic gives three rows, of which one is unreadable and one too late. The reader sends a {@code
 * RejectedRow}, and the window operator a {@code LateRow}. Before the next checkpoint's barrier the reader adds that it
 * has read 3 rows, and stands at offset 3. The barrier follows the entries as it follows the results, so the checkpoint
 * holds them all, and one commit then writes the window, the two rows, the counts and the offset. After a crash either
 * all of that is in PostgreSQL or none, so a row is never both listed and read again.
 */
package dev.weir.engine.ledger;
