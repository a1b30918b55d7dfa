package dev.weir.engine.sink;

/** All that one commit writes, and the checkpoint that first holds it. */
record SealedBatch(long checkpoint, long number, Batch rows, Progress progress) {}
