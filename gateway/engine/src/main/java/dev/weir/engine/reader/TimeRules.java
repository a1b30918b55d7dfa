package dev.weir.engine.reader;

import dev.weir.engine.reader.StreamRead.TimeKind;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;

/**
 * How the clock bears on a live stream's event time. Durations are in milliseconds.
 *
 * @param idleTimeout {@link #NEVER} where partitions do not go idle
 */
record TimeRules(long idleTimeout, boolean advancesWhenIdle, long maxFuture, TimeKind kind, ZoneId zone) {
    static final long NEVER = Long.MAX_VALUE / 4;

    private static final ConfigOption<Duration> IDLE_TIMEOUT =
            ConfigOptions.key("scan.watermark.idle-timeout").durationType().defaultValue(Duration.ofSeconds(30));
    private static final ConfigOption<Boolean> ADVANCE_WHEN_IDLE =
            ConfigOptions.key("scan.watermark.advance-when-idle").booleanType().defaultValue(false);
    private static final ConfigOption<Duration> MAX_FUTURE =
            ConfigOptions.key("scan.watermark.max-future").durationType().noDefaultValue();

    /** With Flink's options for emitting and aligning watermarks, which ask for no more than Weir always does. */
    static final Set<String> OPTIONS = Set.of(
            IDLE_TIMEOUT.key(),
            ADVANCE_WHEN_IDLE.key(),
            MAX_FUTURE.key(),
            "scan.watermark.emit.strategy",
            "scan.watermark.alignment.group",
            "scan.watermark.alignment.max-drift",
            "scan.watermark.alignment.update-interval");

    static TimeRules of(Map<String, String> options, TimeKind kind, ZoneId zone) {
        StreamOptions given = new StreamOptions(options);
        long idleTimeout = given.millis(IDLE_TIMEOUT).orElseThrow();
        return new TimeRules(
                idleTimeout == 0 ? NEVER : idleTimeout,
                given.get(ADVANCE_WHEN_IDLE).orElseThrow(),
                given.millis(MAX_FUTURE)
                        .orElse(Duration.ofHours(kind == TimeKind.ZONELESS ? 15 : 1)
                                .toMillis()),
                kind,
                zone);
    }

    /** The latest believable event time. A zoneless one may have been written in UTC or in the job's zone. */
    long horizon(long now) {
        int offsetSeconds = kind == TimeKind.ZONELESS
                ? zone.getRules().getOffset(Instant.ofEpochMilli(now)).getTotalSeconds()
                : 0;
        return now + Math.max(0, offsetSeconds) * 1000L + maxFuture;
    }
}
