package dev.weir.server.job.history;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.Extent;
import dev.weir.engine.reader.ReadPosition;
import dev.weir.engine.time.Watermarks;
import dev.weir.planner.ResultShape;
import dev.weir.planner.analyze.Reach;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.run.Drafts;
import dev.weir.server.job.run.Drafts.Draft;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.job.storage.JobKind;
import dev.weir.server.planning.StoredQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.utils.EncodingUtils;

/** Finds out which rows a job's sources have lost, and so which of its windows they can no longer give whole. */
record Losses(Store database, Drafts drafts) {
    private static final String CATALOG = "weir";

    /** The highest event time of a row that a draft, which has read its sources again, found missing. */
    static LocalDateTime foundBy(Connection connection, Draft draft) throws SQLException {
        return latest(connection, "SELECT lost_through FROM weir.jobs WHERE id = " + draft.id());
    }

    static void checkRepeatable(TableName table, ResultShape shape) {
        if (shape.windows() != null && shape.windows().reach().equals(Reach.BY_CLOCK)) {
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED,
                            "Windows by processing time can't be computed again, so " + table + " would lose them.")
                    .withHint("Window by event time, or create a second materialized table.");
        }
    }

    static String describe(LocalDateTime lost) {
        return "The source no longer has all its rows"
                + (WallTimes.isFinite(lost) ? " up to " + WallTimes.text(lost) : "");
    }

    /** The time that a query of one value gives; NEVER for NULL. */
    static LocalDateTime latest(Connection connection, String query) throws SQLException {
        return Sql.one(
                connection,
                "SELECT coalesce((" + query + "), '-infinity')",
                row -> row.getObject(1, LocalDateTime.class));
    }

    /**
     * Counts the rows of one source again, up to the job's positions, and gives the highest event time now gone.
     *
     * @param reader a query that knows the source, which may be one of its temporary tables
     * @param options those with which it reads the source, its hints included
     */
    LocalDateTime recount(
            JobInfo job,
            JobDefinition reader,
            TableName source,
            Map<String, String> options,
            Map<String, String> positions) {
        String count = "SELECT COUNT(*) AS n FROM " + scanOf(source, options);
        try {
            return run(
                    withQuery(reader, count),
                    Map.of(source.toString(), positions),
                    draft -> database.get(connection -> foundBy(connection, draft)));
        } catch (WeirException e) {
            if (isTopicGone(e)) {
                return highestRead(job, positions);
            }
            throw e;
        }
    }

    /** Whether a source could not be read again because its topic was deleted, and perhaps made again. */
    static boolean isTopicGone(WeirException failure) {
        return failure.code() == ErrorCode.DATA_LOST || failure.code() == ErrorCode.UNDEFINED_OBJECT;
    }

    /** A source as a {@code FROM} clause names it. */
    static String scanOf(TableName source, Map<String, String> options) {
        // Of the hints that any role may give, only this one changes what an event time means.
        String hint = options.entrySet().stream()
                .filter(option -> option.getKey().matches("[\\w.-]+\\.date-order"))
                .map(option -> " /*+ OPTIONS('%s' = '%s') */"
                        .formatted(option.getKey(), EncodingUtils.escapeSingleQuotes(option.getValue())))
                .findFirst()
                .orElse("");
        return ObjectIdentifier.of(CATALOG, source.schema(), source.name()).asSerializableString() + hint;
    }

    /** The highest event time that the job has read in a source. Without event time that could be any. */
    static LocalDateTime highestRead(JobInfo job, Map<String, String> positions) {
        WallTimes clock = WallTimes.of(job.definition(), job.timeKind());
        return positions.values().stream()
                .map(ReadPosition::parse)
                .filter(position -> position.rows() > 0)
                .map(ReadPosition::highestTime)
                .map(time -> time == Watermarks.NONE ? WallTimes.ALWAYS : clock.of(time))
                .reduce(WallTimes.NEVER, ObjectUtils::max);
    }

    /** Of the windows of a draft's query, those that start at this time or before may lack a row that is gone. */
    LocalDateTime partialThrough(Draft draft, LastCommit committed, LocalDateTime lost) {
        ResultShape.Windows windows = draft.job().shape().windows();
        if (windows == null || !WallTimes.isFinite(lost)) {
            return lost;
        }
        Reach reach = windows.reach();
        if (reach.millis() == Reach.UNBOUNDED || reach.equals(Reach.BY_CLOCK)) {
            return WallTimes.ALWAYS;
        }
        WallTimes clock = WallTimes.of(draft.definition(), draft.job().timeKind());
        LocalDateTime inDoubt = lost;
        for (Reach.Chain chain : reach.chains()) {
            LocalDateTime lastLink = clock.after(lost, chain.gap());
            inDoubt = ObjectUtils.max(inDoubt, lastLink, endOfChains(draft.definition(), committed, chain, lastLink));
        }
        return clock.after(inDoubt, reach.millis());
    }

    /** A chain is a session of the stream, and one that starts so early may have had lost rows for its first links. */
    private LocalDateTime endOfChains(
            JobDefinition job, LastCommit committed, Reach.Chain chain, LocalDateTime startsBy) {
        String keys = chain.keys().stream().map(EncodingUtils::escapeIdentifier).collect(Collectors.joining(", "));

        String query = """
                SELECT window_end AS ends
                FROM SESSION(TABLE %s %s, DESCRIPTOR(%s), INTERVAL '%s' DAY(6) TO SECOND(3))
                GROUP BY %s window_start, window_end HAVING window_start <= TIMESTAMP '%s'""".formatted(
                        chain.stream().asSerializableString(),
                        keys.isEmpty() ? "" : "PARTITION BY (" + keys + ")",
                        EncodingUtils.escapeIdentifier(chain.timeColumn()),
                        DurationFormatUtils.formatDuration(chain.gap(), "d HH:mm:ss.SSS"),
                        keys.isEmpty() ? "" : keys + ",",
                        WallTimes.text(startsBy));
        return latest(withQuery(job, "SELECT MAX(ends) AS ends FROM (" + query + ")"), committed, "ends", "");
    }

    /** Runs a query again, and selects one time from its rows. */
    private LocalDateTime latest(JobDefinition query, LastCommit committed, String time, String clauses) {
        return run(
                query,
                committed.positions(),
                draft -> database.get(connection -> latest(
                        connection, "SELECT " + time + " FROM " + draft.work().sql() + clauses)));
    }

    /** @param live whether the job that made {@code committed} is, so that a session may still be open */
    Loss lossOf(Draft draft, LastCommit committed, LocalDateTime lost, boolean live) {
        LocalDateTime partial = partialThrough(draft, committed, lost);
        ResultWindows windows = ResultWindows.of(draft);
        LocalDateTime lastEnd = windows.endOfLast(partial);
        if (windows.sessions() && windows.areKnown() && WallTimes.isFinite(partial) && live) {
            String early = " w WHERE " + windows.start("w") + " <= " + WallTimes.sql(partial);
            lastEnd = ObjectUtils.max(
                    lastEnd, latest(draft.definition(), committed, "max(" + windows.end("w") + ")", early));
        }
        return new Loss(lost, partial, lastEnd);
    }

    /** Runs a query up to these positions, and gives what {@code answer} makes of its work table. */
    <T> T run(JobDefinition query, Map<String, Map<String, String>> positions, Function<Draft, T> answer) {
        try (Draft draft = drafts.plan(JobKind.RECOMPUTATION, query, new Extent.Again(positions))) {
            draft.run();
            T result = answer.apply(draft);
            database.run(draft::checkIntact);
            return result;
        }
    }

    static JobDefinition withQuery(JobDefinition job, String sql) {
        StoredQuery query = job.query();
        return new JobDefinition(
                job.name(), new StoredQuery(sql, query.owner(), query.settings()), Map.of(), job.freshness());
    }
}
