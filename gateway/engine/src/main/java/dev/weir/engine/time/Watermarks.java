package dev.weir.engine.time;

/**
 * Converts between Weir's watermark and the one that travels through Flink.
 *
 * <p>Weir's says that no <em>earlier</em> row is expected; Flink's says no earlier <em>or equal</em> row. Sending one
 * millisecond less makes stock operators close a window at its end, and keeps input in time order from being late.
 * {@code holdBack} is the lateness that results wait out when the plan can't be corrected in place.
 */
public final class Watermarks {
    /** No row has been seen; also stands for a missing event time. */
    public static final long NONE = Long.MIN_VALUE;

    /** The input has ended. */
    public static final long END = Long.MAX_VALUE;

    private Watermarks() {}

    /** Moves a watermark by some milliseconds. The extremes stand for no time, and stay as they are. */
    public static long plus(long watermark, long millis) {
        return watermark == NONE || watermark == END ? watermark : watermark + millis;
    }

    public static long toFlink(long watermark, long holdBack) {
        return plus(watermark, -holdBack - 1);
    }

    public static long fromFlink(long flinkWatermark, long holdBack) {
        return plus(flinkWatermark, holdBack + 1);
    }
}
