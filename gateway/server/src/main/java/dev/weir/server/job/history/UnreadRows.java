package dev.weir.server.job.history;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.reader.ReadPosition;
import dev.weir.engine.reader.ReadPosition.Span;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamProfile;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.run.Drafts.Draft;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.job.storage.Tally;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.flink.shaded.guava33.com.google.common.collect.Streams;
import org.apache.flink.table.utils.EncodingUtils;

/**
 * The rows of kept windows that the old job never read. A rebuild throws away what the new job has made of them, so
 * they are too late, though neither job has seen them so. Where nothing tells which rows were read, all that may be
 * unread are listed.
 *
 * @param now of the draft
 * @param before of the old job
 */
record UnreadRows(Store database, Losses losses, Draft draft, LastCommit now, JobInfo old, LastCommit before) {
    /** Of the rows of one time, as many are left out as are on record already. Both jobs may have listed the same. */
    private static final String LIST = """
            INSERT INTO weir.job_late_rows (job_id, source, event_time, watermark, data)
            WITH own AS (SELECT job_id = ? AS old, event_time, data FROM weir.job_late_rows WHERE job_id IN (?, ?) AND source = ?)
            SELECT ?, ?, event_time, ?, data
            FROM (SELECT event_time, data, row_number() OVER (PARTITION BY event_time) AS n FROM (%s) candidates) unread
            LEFT JOIN (SELECT event_time, count(*) AS listed FROM own
                       WHERE CASE WHEN old THEN ? ELSE data NOT IN (SELECT data FROM own WHERE old) END
                       GROUP BY event_time) late USING (event_time)
            WHERE n > coalesce(listed, 0) AND event_time < ? ORDER BY event_time""";

    /** The rows of each span of time that has more or fewer than the old job counted, and those outside any. */
    private static final String MISCOUNTED = """
            SELECT * FROM (
              SELECT r.*, counted, count(*) OVER (PARTITION BY span) AS present
              FROM (%s) r LEFT JOIN unnest(%s::timestamp[], %s::bigint[]) WITH ORDINALITY s (last, counted, span)
                ON span = width_bucket(event_time, %s::timestamp[]) AND event_time <= last) recounted
            WHERE present IS DISTINCT FROM counted""";

    /**
     * Adds them to the late rows of the draft, whose windows must be final through {@code kept}, and returns notices.
     *
     * @param allRead the sources that have no such rows
     */
    List<String> listAsLate(LocalDateTime kept, Set<String> allRead) {
        List<String> notices = new ArrayList<>();
        Set<String> done = new HashSet<>(allRead);
        for (StreamDefinition stream : kept.equals(WallTimes.NEVER)
                ? List.<StreamDefinition>of()
                : draft.job().inputs()) {
            String name = stream.name().toString();
            Optional<String> time = draft.timeColumn(stream.name());
            // Made-up rows differ each time that they are read.
            boolean repeatable = !stream.has(StreamProfile.Trait.UNREPEATABLE);
            if (time.isPresent() && repeatable && done.add(name) && listOf(stream, time.get(), kept) > 0) {
                notices.add("Nothing tells which rows of " + name
                        + " the kept windows have counted, so all that they may lack are in weir.late_rows.");
            }
        }
        return notices;
    }

    /** Returns how many were listed that may have been read after all. */
    private long listOf(StreamDefinition stream, String timeColumn, LocalDateTime kept) {
        String name = stream.name().toString();
        WallTimes clock = WallTimes.of(old.definition(), old.timeKind());
        List<Span> spans = before.positions().getOrDefault(name, Map.of()).values().stream()
                .flatMap(position -> ReadPosition.parse(position).spans().stream())
                .filter(span -> clock.of(span.first()).isBefore(kept))
                .toList();
        LocalDateTime through =
                spans.stream().map(span -> clock.of(span.last())).reduce(kept, ObjectUtils::max);
        JobDefinition query = Losses.withQuery(draft.definition(), earlyRows(stream, timeColumn, through));
        return losses.run(query, now.positions(), all -> {
            String rows = asLateRows(all, stream);
            try {
                return !before.positions().containsKey(name)
                        ? insert(name, rows, true, kept)
                        : losses.run(query, before.positions(), read -> {
                            if (database.get(connection -> Tally.of(connection, read.id()))
                                    .notices()
                                    .contains(ReadPosition.LOST)) {
                                return insert(name, miscounted(rows, spans, clock), true, kept);
                            }
                            insert(name, rows + " EXCEPT ALL " + asLateRows(read, stream), false, kept);
                            return 0L;
                        });
            } catch (WeirException e) {
                if (!Losses.isTopicGone(e)) {
                    throw e;
                }
                return insert(name, rows, false, kept);
            }
        });
    }

    /** @param withOldLate whether the rows include those that the old job found too late */
    private long insert(String source, String rows, boolean withOldLate, LocalDateTime kept) {
        LocalDateTime watermark = ObjectUtils.max(before.watermark(), now.watermark());
        return database.commit(transaction -> Sql.update(
                transaction,
                LIST.formatted(rows),
                old.id(),
                old.id(),
                draft.id(),
                source,
                draft.id(),
                source,
                watermark,
                withOldLate,
                kept));
    }

    private static String miscounted(String rows, List<Span> spans, WallTimes clock) {
        Function<Function<Span, Object>, String> array =
                part -> spans.stream().map(part).map(String::valueOf).collect(Collectors.joining(",", "'{", "}'"));
        return MISCOUNTED.formatted(
                rows,
                array.apply(span -> WallTimes.text(clock.of(span.last()))),
                array.apply(Span::rows),
                array.apply(span -> WallTimes.text(clock.of(span.first()))));
    }

    private static String earlyRows(StreamDefinition stream, String timeColumn, LocalDateTime through) {
        String time = "CAST(" + EncodingUtils.escapeIdentifier(timeColumn) + " AS TIMESTAMP(3))";
        return "SELECT %s, %s AS event_time FROM %s%s"
                .formatted(
                        eachColumn(stream, (name, place) -> EncodingUtils.escapeIdentifier(name) + " AS c" + place),
                        time,
                        Losses.scanOf(stream.name(), stream.options()),
                        WallTimes.isFinite(through)
                                ? " WHERE " + time + " <= TIMESTAMP '" + WallTimes.text(through) + "'"
                                : "");
    }

    private static String asLateRows(Draft earlyRows, StreamDefinition stream) {
        return "SELECT event_time, (SELECT to_jsonb(r.*) FROM (SELECT %s) r) AS data FROM %s w"
                .formatted(
                        eachColumn(stream, (name, place) -> "w.c" + place + " AS " + SqlText.identifier(name)),
                        earlyRows.work().sql());
    }

    private static String eachColumn(StreamDefinition stream, Streams.FunctionWithIndex<String, String> item) {
        return Streams.mapWithIndex(stream.columns().getFieldNames().stream(), item)
                .collect(Collectors.joining(", "));
    }
}
