package dev.weir.engine.operator.window.shape;

import dev.weir.engine.time.Firing;

/** Windows of one length, of which one starts at each step. SQL calls that the slide. */
public record Hop(long size, long step, long offset) implements EvenGrid {
    public Hop {
        WindowLimits.requireMultiple("HOP", size, "slide", step);
    }

    @Override
    public boolean overlaps() {
        return true;
    }

    @Override
    public void check(Firing firing) {
        WindowLimits.requireFewPerRow("HOP", "slide", slicesPerWindow(), firing);
    }
}
