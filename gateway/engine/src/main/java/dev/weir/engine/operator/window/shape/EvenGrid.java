package dev.weir.engine.operator.window.shape;

/** A grid of equally long slices, and of windows that slide by one of them. */
interface EvenGrid extends WindowGrid {
    /** The length of a slice. */
    long step();

    /** A time at which a window starts. */
    long offset();

    /** How far apart the starts of windows are. */
    default long period() {
        return step();
    }

    @Override
    default long endAfter(long time) {
        return time - Math.floorMod(time - offset(), step()) + step();
    }

    @Override
    default long next(long end) {
        return end + step();
    }

    @Override
    default long previous(long end) {
        return end - step();
    }

    @Override
    default long startOf(long windowEnd) {
        return windowEnd - size();
    }

    @Override
    default long lastEndOf(long sliceEnd) {
        return previous(sliceEnd) + size();
    }

    @Override
    default long slicesPerWindow() {
        return size() / step();
    }

    @Override
    default String spacing() {
        return "every " + period() + " from " + Math.floorMod(offset(), period());
    }

    @Override
    default String sqlSize() {
        return sqlInterval(size());
    }

    @Override
    default String sqlStartsAt(String time) {
        return sqlIsEvery(period(), time);
    }

    @Override
    default String sqlEndsAt(String time) {
        return sqlIsEvery(step(), time);
    }

    private String sqlIsEvery(long millis, String time) {
        return "((extract(epoch FROM %s) * 1000 - %s) %% %s = 0)".formatted(time, offset(), millis);
    }

    static String sqlInterval(long millis) {
        return "make_interval(secs => " + millis + " / 1000.0)";
    }
}
