/**
 * What all streams have in common: partitions, positions, watermarks, idleness and flushes.
 *
 * <p>A row passes through these. A Connector fetches and decodes it on a thread of its own, and puts its batch in a
 * PartitionQueue. In Flink's task, StreamReader takes batches from the partition that is furthest behind, and
 * RowEmitter sends each row on or rejects it, and moves the watermark. StreamSource and the classes named after it fit
 * that into Flink, with one PartitionSplit for each partition.
 *
 * <p>The row then goes through the query's operators, and its results end in the package {@code sink}. A row that is
 * rejected goes there directly, as an entry of the {@code ledger}.
 */
package dev.weir.engine.reader;
