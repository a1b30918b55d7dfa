package dev.weir.server.job.history;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.run.Drafts.Draft;
import dev.weir.server.job.storage.JobDefinition;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.utils.EncodingUtils;

/**
 * The rows of kept windows that the old job never read. A rebuild throws away what the new job has made of them, so
 * they are too late, though neither job has seen them so.
 */
final class UnreadRows {
    /** Of the rows of one time, as many are left out as the new job has itself found too late. */
    private static final String LIST = """
            INSERT INTO weir.job_late_rows (job_id, source, event_time, watermark, data)
            SELECT ?, ?, event_time, ?, data
            FROM (SELECT *, row_number() OVER (PARTITION BY event_time) AS n
                  FROM (%s EXCEPT ALL %s) difference) unread
            LEFT JOIN (SELECT event_time, count(*) AS listed FROM weir.job_late_rows
                       WHERE job_id = ? AND source = ?
                         AND data NOT IN (SELECT data FROM weir.job_late_rows WHERE job_id = ?)
                       GROUP BY event_time) late USING (event_time)
            WHERE n > coalesce(listed, 0) ORDER BY event_time""";

    private final Store database;
    private final Losses losses;

    UnreadRows(Store database, Losses losses) {
        this.database = database;
        this.losses = losses;
    }

    /** Adds them to the late rows of the draft, whose windows must be final through {@code kept}. */
    void listAsLate(long oldId, Committed old, Draft draft, LocalDateTime kept) {
        if (kept.equals(WallTimes.NEVER)) {
            return;
        }
        Committed now = database.get(connection -> Committed.by(connection, draft.id()));
        Set<String> done = new HashSet<>();
        for (StreamDefinition stream : draft.job().inputs()) {
            String name = stream.name().toString();
            Optional<String> time = draft.timeColumn(stream.name());
            // Made-up rows differ each time that they are read.

            if (time.isEmpty()
                    || !stream.connector().isRepeatable()
                    || !old.positions().containsKey(name)
                    || !now.positions().containsKey(name)
                    || !done.add(name)) {
                continue;
            }
            List<String> columns = stream.columns().getFieldNames();
            JobDefinition query = Losses.withQuery(draft.definition(), earlyRows(stream, time.get(), kept));
            Function<Draft, Long> listTheRest = read -> losses.run(
                    query,
                    now.positions(),
                    all -> database.commit(transaction -> (long) Sql.update(
                            transaction,
                            LIST.formatted(asLateRows(all, columns), asLateRows(read, columns)),
                            draft.id(),
                            name,
                            WallTimes.max(old.watermark(), now.watermark()),
                            draft.id(),
                            name,
                            oldId)));
            try {
                losses.run(query, old.positions(), listTheRest);
            } catch (WeirException e) {
                if (!Losses.isTopicGone(e)) {
                    throw e;
                }
            }
        }
    }

    private static String earlyRows(StreamDefinition stream, String timeColumn, LocalDateTime kept) {
        List<String> columns = stream.columns().getFieldNames();
        String time = "CAST(" + EncodingUtils.escapeIdentifier(timeColumn) + " AS TIMESTAMP(3))";
        return "SELECT %s, %s AS event_time FROM %s%s"
                .formatted(
                        IntStream.range(0, columns.size())
                                .mapToObj(i -> EncodingUtils.escapeIdentifier(columns.get(i)) + " AS c" + i)
                                .collect(Collectors.joining(", ")),
                        time,
                        Losses.scanOf(stream.name(), stream.options()),
                        WallTimes.isFinite(kept)
                                ? " WHERE " + time + " < TIMESTAMP '" + WallTimes.text(kept) + "'"
                                : "");
    }

    private static String asLateRows(Draft earlyRows, List<String> columns) {
        return "SELECT event_time, (SELECT to_jsonb(r.*) FROM (SELECT %s) r) AS data FROM %s w"
                .formatted(
                        IntStream.range(0, columns.size())
                                .mapToObj(i -> "w.c" + i + " AS " + SqlText.identifier(columns.get(i)))
                                .collect(Collectors.joining(", ")),
                        earlyRows.work().sql());
    }
}
