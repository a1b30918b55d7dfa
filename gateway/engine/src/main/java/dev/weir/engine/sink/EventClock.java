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
 * @param zone the job's
 * @param instants whether its event times are instants; if not, they are wall-clock times already
 */
public record EventClock(ZoneId zone, boolean instants) implements Serializable {
    private static final DateTimeFormatter READABLE = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.MILLI_OF_SECOND, 0, 3, true)
            .toFormatter(Locale.ROOT);

    /** The wall clock in milliseconds, read as UTC. */
    long wallMillis(long eventTime) {
        ZoneOffset offset =
                isInstant(eventTime) ? zone.getRules().getOffset(Instant.ofEpochMilli(eventTime)) : ZoneOffset.UTC;
        return eventTime + offset.getTotalSeconds() * 1000L;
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
        ZoneOffsetTransition change = repetitionAt(eventTime);
        return change != null && eventTime < change.toEpochSecond() * 1000
                ? change.getDateTimeAfter()
                : timestamp(eventTime);
    }

    /** The latest wall-clock time that has come at all: in an hour that repeats, all of it has come once already. */
    @Nullable
    LocalDateTime reached(long eventTime) {
        ZoneOffsetTransition change = repetitionAt(eventTime);
        return change != null && eventTime >= change.toEpochSecond() * 1000
                ? change.getDateTimeBefore().minusNanos(1_000_000)
                : timestamp(eventTime);
    }

    /** The setting back of the clocks by which they show this time twice, if they do. */
    private @Nullable ZoneOffsetTransition repetitionAt(long eventTime) {
        return isInstant(eventTime) ? zone.getRules().getTransition(timestamp(eventTime)) : null;
    }

    private boolean isInstant(long eventTime) {
        return instants && PostgresTime.holdsMillis(eventTime);
    }

    String describe(long eventTime) {
        return READABLE.format(Instant.ofEpochMilli(eventTime).atZone(instants ? zone : ZoneOffset.UTC));
    }
}
