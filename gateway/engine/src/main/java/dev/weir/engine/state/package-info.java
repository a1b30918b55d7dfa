/**
 * Keyed state that lives on the heap, and goes to Flink's state store only at checkpoints and when memory is short.
 *
 * <p>An operator extends {@link dev.weir.engine.state.ShardedOperator}, and writes one {@link
 * dev.weir.engine.state.ShardState}: what it holds for some keys, and what it does with a row and with a watermark. The
 * rest of this package gives it checkpoints that follow the input's size, rescaling, and state beyond the heap.
 */
package dev.weir.engine.state;
