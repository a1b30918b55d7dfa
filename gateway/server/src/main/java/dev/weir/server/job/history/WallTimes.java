package dev.weir.server.job.history;

import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.reader.StreamRead.TimeKind;
import dev.weir.server.job.storage.JobDefinition;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.apache.commons.lang3.ObjectUtils;

/** Arithmetic on a job's wall-clock times, in which its windows are named. pgJDBC reads infinities as the extremes. */
record WallTimes(ZoneId zone) {
    static final LocalDateTime NEVER = LocalDateTime.MIN;
    static final LocalDateTime ALWAYS = LocalDateTime.MAX;

    static WallTimes of(JobDefinition job, TimeKind kind) {
        return new WallTimes(kind == TimeKind.INSTANT ? job.zone() : ZoneOffset.UTC);
    }

    static boolean isFinite(LocalDateTime time) {
        return !time.equals(NEVER) && !time.equals(ALWAYS);
    }

    /** As PostgreSQL and Flink read it. */
    static String text(LocalDateTime time) {
        if (!isFinite(time)) {
            return time.equals(NEVER) ? "-infinity" : "infinity";
        }
        return time.toLocalDate() + " " + time.toLocalTime()
                + (time.getSecond() == 0 && time.getNano() == 0 ? ":00" : "");
    }

    static String sql(LocalDateTime time) {
        return "timestamp " + SqlText.literal(text(time));
    }

    /** Across a change of the clocks, the later of what they show and what they would have shown. */
    LocalDateTime after(LocalDateTime time, long millis) {
        if (!isFinite(time) || millis == 0) {
            return time;
        }
        LocalDateTime later = ObjectUtils.max(time.plus(millis, ChronoUnit.MILLIS), of(eventTime(time, true) + millis));
        return later.getYear() > 9999 ? ALWAYS : later;
    }

    LocalDateTime of(long eventTime) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(eventTime), zone);
    }

    /** @param last which to take of a time that comes twice */
    long eventTime(LocalDateTime time, boolean last) {
        return (last ? time.atZone(zone).withLaterOffsetAtOverlap() : time.atZone(zone))
                .toInstant()
                .toEpochMilli();
    }
}
