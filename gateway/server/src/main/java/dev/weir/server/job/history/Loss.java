package dev.weir.server.job.history;

import java.time.LocalDateTime;

/**
 * Which windows the sources can no longer give whole.
 *
 * <p>Take hourly windows over an inner HOP of 20 minutes, and a topic whose rows up to 09:50 have expired. The job had
 * counted its rows by event time, so a recount finds that the latest row to be missing is of 09:50. An hour depends on
 * rows up to 20 minutes before its start, so any that starts by 10:10 may lack one. The last of those is the hour from
 * 10:00, which ends at 11:00. {@code REFRESH} and a rebuild leave it alone with all before it, and compute the later
 * ones again.
 *
 * @param through the highest event time of a row that is gone: 09:50
 * @param partialThrough windows that start by this time may lack a row: 10:10
 * @param lastEnd where the last of those ends: 11:00
 */
record Loss(LocalDateTime through, LocalDateTime partialThrough, LocalDateTime lastEnd) {
    static final Loss NONE = new Loss(WallTimes.NEVER, WallTimes.NEVER, WallTimes.NEVER);
}
