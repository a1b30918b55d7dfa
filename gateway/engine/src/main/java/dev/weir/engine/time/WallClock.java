package dev.weir.engine.time;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Converts between instants, in which rows and watermarks arrive, and a zone's wall clock (read as UTC), in which
 * windows are laid out. Remembers the span between two changes of offset, so it is not thread-safe.
 */
public final class WallClock {
    private static final long DAY_MILLIS = 86_400_000;

    private final ZoneRules rules;
    private long from = Long.MAX_VALUE;
    private long until = Long.MIN_VALUE;
    private long offset;

    /** Where the wall clock restarts at {@link #until}. */
    private long wallAfter;

    /** Wall times from here on are shown in the remembered span or later, never only before. */
    private long wallFrom;

    public WallClock(ZoneId zone) {
        rules = zone.getRules();
        remember(0);
    }

    public long wallTime(long instant) {
        if (instant < from || instant >= until) {
            remember(instant);
        }
        return instant + offset;
    }

    /**
     * The lowest wall time that is shown at or after an instant. Unlike the wall clock it never goes back: it waits at
     * the start of an hour that is going to repeat.
     */
    public long lowestFrom(long instant) {
        if (instant == Watermarks.NONE || instant == Watermarks.END) {
            return instant;
        }
        long wall = wallTime(instant);
        return Math.min(wall, wallAfter);
    }

    /** The first instant from which no wall time below the given one is shown again. */
    public long reaches(long wall) {
        if (wall == Watermarks.END) {
            return wall;
        }
        long last = wall - 1;
        if (last >= wallFrom && last < wallAfter && last - offset < until) {
            return wall - offset;
        }
        LocalDateTime local = LocalDateTime.ofInstant(Instant.ofEpochMilli(last), ZoneOffset.UTC);
        ZoneOffsetTransition change = rules.getTransition(local);
        if (change == null) {
            return wall - millis(rules.getOffset(local));
        }
        return change.isGap() ? change.getInstant().toEpochMilli() : wall - millis(change.getOffsetAfter());
    }

    /** The instant of a wall time. One that is skipped or repeated takes the offset from before, as in Flink. */
    public long firstInstantOf(long wall) {
        long instant = wall - offset;
        if (instant - DAY_MILLIS < from || instant + DAY_MILLIS >= until) {
            instant =
                    wall - millis(rules.getOffset(LocalDateTime.ofInstant(Instant.ofEpochMilli(wall), ZoneOffset.UTC)));
            wallTime(instant);
        }
        return instant;
    }

    /** The last instant at which the clock shows a wall time. The extremes stand for no time, and stay as they are. */
    public long lastInstantOf(long wall) {
        return wall == Watermarks.NONE || wall == Watermarks.END ? wall : reaches(wall + 1) - 1;
    }

    private void remember(long millis) {
        Instant instant = Instant.ofEpochMilli(millis);
        ZoneOffsetTransition previous = rules.previousTransition(instant.plusMillis(1));
        ZoneOffsetTransition next = rules.nextTransition(instant);
        offset = millis(rules.getOffset(instant));
        from = previous == null ? Long.MIN_VALUE : previous.getInstant().toEpochMilli();
        wallFrom = previous == null ? Long.MIN_VALUE : from + offset;
        until = next == null ? Long.MAX_VALUE : next.getInstant().toEpochMilli();
        wallAfter = next == null ? Long.MAX_VALUE : until + millis(next.getOffsetAfter());
    }

    private static long millis(ZoneOffset offset) {
        return offset.getTotalSeconds() * 1000L;
    }
}
