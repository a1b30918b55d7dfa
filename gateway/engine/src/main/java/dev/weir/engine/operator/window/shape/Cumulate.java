package dev.weir.engine.operator.window.shape;

import dev.weir.engine.time.Firing;

/** Windows that grow by a step from a common start until they reach the size, and then start afresh. */
public record Cumulate(long size, long step, long offset) implements EvenGrid {
    public Cumulate {
        WindowLimits.requireMultiple("CUMULATE", size, "step", step);
    }

    @Override
    public long period() {
        return size;
    }

    @Override
    public long startOf(long windowEnd) {
        return windowEnd - 1 - Math.floorMod(windowEnd - 1 - offset, size);
    }

    @Override
    public long lastEndOf(long sliceEnd) {
        return startOf(sliceEnd) + size;
    }

    @Override
    public boolean overlaps() {
        return true;
    }

    @Override
    public boolean cumulative() {
        return true;
    }

    @Override
    public void check(Firing firing) {
        WindowLimits.requireFewPerRow("CUMULATE", "step", slicesPerWindow(), firing);
    }

    @Override
    public String spacing() {
        return EvenGrid.super.spacing() + " by " + step;
    }

    @Override
    public String sqlStartOf(String windowEnd) {
        return "date_bin(%s, %s - interval '1 ms', timestamp 'epoch' + %s)"
                .formatted(sqlSize(), windowEnd, EvenGrid.sqlInterval(offset));
    }
}
