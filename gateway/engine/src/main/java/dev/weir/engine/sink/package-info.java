/**
 * The end of every job. An encoder packs the results into {@code RowChunk}s where they are computed, and one operator
 * gathers those and the ledger into a {@code Batch}. {@code LiveSink} commits a batch after each checkpoint, and {@code
 * ReadOnceSink} commits once; each passes the {@code Fence} first. Results go to a table through {@code ResultWriter},
 * or to the target of an {@code INSERT} through the {@code Outbox}, and the ledger goes through {@code LedgerStore}.
 */
package dev.weir.engine.sink;
