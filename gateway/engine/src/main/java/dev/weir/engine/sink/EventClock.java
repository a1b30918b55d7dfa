package dev.weir.engine.sink;

import dev.weir.engine.pgtype.PostgresTime;
import dev.weir.engine.time.Watermarks;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads a job's event times as the wall-clock times in which its windows are named.
 *
 * @param zone the job's zone if its event times are instants, else UTC
 */
public record EventClock(ZoneId zone) implements Serializable {
    private static final DateTimeFormatter READABLE = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.MILLI_OF_SECOND, 0, 3, true)
            .toFormatter(Locale.ROOT);

    /** The wall clock in milliseconds, read as UTC. */
    long wallMillis(long eventTime) {
        return PostgresTime.holdsMillis(eventTime)
                ? eventTime
                        + zone.getRules()
                                        .getOffset(Instant.ofEpochMilli(eventTime))
                                        .getTotalSeconds()
                                * 1000L
                : eventTime;
    }

    /** As a parameter for a {@code timestamp}; pgJDBC sends the extremes as infinities. */
    @Nullable
    LocalDateTime timestamp(long eventTime) {
        if (eventTime == Watermarks.NONE) {
            return null;
        }
        if (!PostgresTime.holdsMillis(eventTime)) {
            return eventTime < 0 ? LocalDateTime.MIN : LocalDateTime.MAX;
        }
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(wallMillis(eventTime)), ZoneOffset.UTC);
    }

    /** The latest wall-clock time that will not come again: an hour that repeats is not over the first time round. */
    @Nullable
    LocalDateTime passed(long eventTime) {
        LocalDateTime wall = timestamp(eventTime);
        if (wall == null || !PostgresTime.holdsMillis(eventTime)) {
            return wall;
        }
        ZoneOffsetTransition change = zone.getRules().getTransition(wall);
        return change != null && eventTime < change.getInstant().toEpochMilli() ? change.getDateTimeAfter() : wall;
    }

    /** The latest wall-clock time that has come at all: in an hour that repeats, all of it has come once already. */
    @Nullable
    LocalDateTime reached(long eventTime) {
        LocalDateTime wall = timestamp(eventTime);
        if (wall == null || !PostgresTime.holdsMillis(eventTime)) {
            return wall;
        }
        ZoneOffsetTransition change = zone.getRules().getTransition(wall);
        return change != null && eventTime >= change.getInstant().toEpochMilli()
                ? change.getDateTimeBefore().minusNanos(1_000_000)
                : wall;
    }

    String describe(long eventTime) {
        return READABLE.format(Instant.ofEpochMilli(eventTime).atZone(zone));
    }
}
