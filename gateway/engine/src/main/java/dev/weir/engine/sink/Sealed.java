package dev.weir.engine.sink;

/** All that one commit writes, and the checkpoint that first holds it. */
record Sealed(long checkpoint, long number, Batch rows, Progress progress) {
    Sealed withoutPositions() {
        return new Sealed(checkpoint, number, rows, progress.withoutPositions());
    }
}
