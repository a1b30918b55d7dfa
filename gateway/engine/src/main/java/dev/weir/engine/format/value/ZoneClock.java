package dev.weir.engine.format.value;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Converts between instants and a zone's wall clock, in seconds, remembering how long the last offset holds. */
final class ZoneClock {
    private final ZoneRules rules;
    private int offset;
    private long validFrom = Long.MAX_VALUE;
    private long validUntil = Long.MIN_VALUE;

    ZoneClock(ZoneId zone) {
        rules = zone.getRules();
    }

    long toWallClock(long instant) {
        if (instant < validFrom || instant >= validUntil) {
            moveTo(instant);
        }
        return instant + offset;
    }

    /** A time that the clocks skip or repeat takes the offset from before the change, as in Flink. */
    long toInstant(long wallClock) {
        long instant = wallClock - offset;
        if (instant - Moment.SECONDS_PER_DAY < validFrom || instant + Moment.SECONDS_PER_DAY >= validUntil) {
            LocalDateTime time = LocalDateTime.ofEpochSecond(wallClock, 0, ZoneOffset.UTC);
            instant = time.toEpochSecond(rules.getOffset(time));
            toWallClock(instant);
        }
        return instant;
    }

    private void moveTo(long second) {
        Instant instant = Instant.ofEpochSecond(second);
        ZoneOffsetTransition previous = rules.previousTransition(instant.plusSeconds(1));
        ZoneOffsetTransition next = rules.nextTransition(instant);
        offset = rules.getOffset(instant).getTotalSeconds();
        validFrom = previous == null ? Long.MIN_VALUE : previous.toEpochSecond();
        validUntil = next == null ? Long.MAX_VALUE : next.toEpochSecond();
    }
}
