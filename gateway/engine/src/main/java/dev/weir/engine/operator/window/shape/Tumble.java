package dev.weir.engine.operator.window.shape;

/** Windows of one length, end to end. */
public record Tumble(long size, long offset) implements EvenGrid {
    public Tumble {
        WindowLimits.requirePositive("TUMBLE", "size", size);
    }

    @Override
    public long step() {
        return size;
    }
}
