package dev.weir.server.demo;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** One stream's events: a past that is replayed fast until it meets the present. */
final class EventFeed {
    /** These two are real time at the feed's speed: what the first batch holds, and how long the past lasts. */
    private static final Duration HISTORY = Duration.ofMinutes(2);

    private static final Duration HEAD_START = Duration.ofHours(2);

    /** One source goes silent for longer than the idle timeout, and then sends what it owes, some of it too late. */
    private static final String FALLS_SILENT = "web_sales";

    private static final Duration CYCLE = Duration.ofSeconds(120);
    private static final Duration SILENCE = Duration.ofSeconds(45);

    private final String stream;
    private final int speed;
    private final Instant started;
    private Instant sentUntil;

    EventFeed(String stream, int speed, Instant started) {
        this.stream = stream;
        this.speed = speed;
        this.started = started;
        this.sentUntil = eventTimeAt(started.minus(HISTORY));
    }

    /** The statement that inserts the events which have arrived since the last call. */
    Optional<String> next(Instant now) {
        Instant since = sentUntil;
        Instant until = eventTimeAt(now);
        if (isSilent(now) || !until.isAfter(since)) {
            return Optional.empty();
        }
        sentUntil = until;
        return Optional.of(
                "INSERT INTO %1$s SELECT * FROM generate_%1$s('%2$s', '%3$s')".formatted(stream, since, until));
    }

    private boolean isSilent(Instant now) {
        long intoCycle = Duration.between(started, now).toSeconds() % CYCLE.toSeconds();
        return stream.equals(FALLS_SILENT) && intoCycle >= CYCLE.minus(SILENCE).toSeconds();
    }

    private Instant eventTimeAt(Instant now) {
        Instant caughtUp = started.plus(HEAD_START);
        return now.isAfter(caughtUp)
                ? now
                : caughtUp.minus(Duration.between(now, caughtUp).multipliedBy(speed));
    }
}
