package dev.weir.engine.operator.window;

/**
 * Where TUMBLE, HOP and CUMULATE windows lie on the wall clock. Time is cut into slices of one step, each named by its
 * end, and every window is a run of whole slices.
 *
 * @param cumulative whether windows grow from a common start until they reach the size, rather than slide
 */
record Grid(long size, long step, long offset, boolean cumulative) {
    /** A grid of unit windows for the shapes that lie on none. */
    private static final Grid NONE = new Grid(1, 1, 0, false);

    static Grid of(WindowShape shape) {
        if (shape instanceof WindowShape.Tumble tumble) {
            return new Grid(tumble.size(), tumble.size(), tumble.offset(), false);
        }
        if (shape instanceof WindowShape.Hop hop) {
            return new Grid(hop.size(), hop.slide(), hop.offset(), false);
        }
        if (shape instanceof WindowShape.Cumulate cumulate) {
            return new Grid(cumulate.size(), cumulate.step(), cumulate.offset(), true);
        }
        return NONE;
    }

    /** The end of the slice that holds a time, which is also the end of the first window that does. */
    long endAfter(long wall) {
        return wall - Math.floorMod(wall - offset, step) + step;
    }

    long startOf(long windowEnd) {
        return cumulative ? windowEnd - 1 - Math.floorMod(windowEnd - 1 - offset, size) : windowEnd - size;
    }

    /** The end of the last window that holds a slice. */
    long lastEndOf(long sliceEnd) {
        return cumulative ? startOf(sliceEnd) + size : sliceEnd - step + size;
    }
}
