package dev.weir.engine.aggregate;

/** Hands each aggregator its places within a group of {@link Accumulators}. */
final class AccumulatorLayout {
    int words = Accumulators.ROWS + 1;
    int objects;

    /** Gives the first of {@code count} consecutive words. */
    int claimWords(int count) {
        words += count;
        return words - count;
    }

    int claimObject() {
        return objects++;
    }
}
