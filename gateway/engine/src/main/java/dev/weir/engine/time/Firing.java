package dev.weir.engine.time;

import java.io.Serializable;

/**
 * When a window's results are written. Durations are in milliseconds, and 0 turns an early firing off.
 *
 * @param holdBack 0 where results are corrected in place; else the lateness, which they wait out
 */
public record Firing(long lateness, long holdBack, long earlyEveryMillis, long earlyEveryRows, Panes panes)
        implements Serializable {
    public static final Firing ON_TIME = new Firing(0, 0, 0, 0, Panes.LATEST);

    public enum Panes {
        LATEST,
        ACCUMULATING,
        DISCARDING
    }

    /** Whether a result may be sent again, or taken back, when late rows come or a window fires early. */
    public boolean correctsInPlace() {
        return !hasPanes() && (corrects() || firesEarly());
    }

    /** Whether a window can change after it has been written on time. */
    public boolean corrects() {
        return lateness > holdBack;
    }

    public boolean hasPanes() {
        return panes != Panes.LATEST;
    }

    /** Whether each window's rows or firings are counted, so that windows can't share their state. */
    public boolean countsByWindow() {
        return firesEarly() || hasPanes();
    }

    public boolean firesEarly() {
        return earlyEveryMillis > 0 || earlyEveryRows > 0;
    }

    /** Writes each window once, when it is final. */
    public Firing onlyWhenFinal() {
        return new Firing(lateness, lateness, 0, 0, Panes.LATEST);
    }
}
