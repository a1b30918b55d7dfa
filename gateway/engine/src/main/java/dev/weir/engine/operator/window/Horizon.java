package dev.weir.engine.operator.window;

import dev.weir.engine.time.Firing;
import dev.weir.engine.time.WallClock;
import dev.weir.engine.time.Watermarks;

/**
 * What a watermark means for windows, in wall-clock time. A window is closed, written or final once its end is at or
 * below the field of that name; a session, once its end is below.
 */
final class Horizon {
    long watermark = Watermarks.NONE;
    long closed = Watermarks.NONE;
    long written = Watermarks.NONE;
    long finalized = Watermarks.NONE;

    private final WallClock clock;
    private final Firing firing;

    Horizon(WallClock clock, Firing firing) {
        this.clock = clock;
        this.firing = firing;
    }

    void moveTo(long target) {
        if (target != watermark) {
            watermark = target;
            closed = clock.lowestFrom(target);
            finalized = firing.lateness() == 0 ? closed : clock.lowestFrom(Watermarks.plus(target, -firing.lateness()));
            written = firing.holdBack() == 0 ? closed : clock.lowestFrom(Watermarks.plus(target, -firing.holdBack()));
        }
    }

    /** The watermark at which {@link #written} reaches a wall time. */
    long writesAt(long wall) {
        return Watermarks.plus(clock.reaches(wall), firing.holdBack());
    }

    /** The watermark at which {@link #finalized} reaches a wall time. */
    long finalizesAt(long wall) {
        return Watermarks.plus(clock.reaches(wall), firing.lateness());
    }
}
