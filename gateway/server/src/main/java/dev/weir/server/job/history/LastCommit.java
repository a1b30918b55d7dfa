package dev.weir.server.job.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.weir.engine.postgres.Sql;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.planner.PlannedJob;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a job had committed at one moment. A time that it does not have yet is {@link WallTimes#NEVER}.
 *
 * @param positions in its live sources: by source, then by partition
 * @param keptThrough the sources had lost their rows up to here when the table was rebuilt
 */
record LastCommit(
        Map<String, Map<String, String>> positions,
        LocalDateTime watermark,
        LocalDateTime finalThrough,
        LocalDateTime keptThrough,
        long lastLateRow) {

    /** One statement reads it all, so that it is of one commit. */
    static LastCommit of(Connection connection, long jobId) throws SQLException {
        return Sql.one(
                connection,
                """
                        SELECT ARRAY(SELECT ARRAY[source, partition, position] FROM weir.job_partitions
                                     WHERE job_id = j.id AND position <> ''),
                               coalesce(watermark, '-infinity'), coalesce(final_through, '-infinity'), kept_through,
                               (SELECT max(id) FROM weir.job_late_rows WHERE job_id = j.id)
                        FROM weir.jobs j WHERE id = ?""",
                row -> new LastCommit(
                        Stream.of((Object[]) row.getArray(1).getArray())
                                .map(String[].class::cast)
                                .collect(groupingBy(
                                        fields -> fields[0], toMap(fields -> fields[1], fields -> fields[2]))),
                        row.getObject(2, LocalDateTime.class),
                        row.getObject(3, LocalDateTime.class),
                        row.getObject(4, LocalDateTime.class),
                        row.getLong(5)),
                jobId);
    }

    /** Not so for a job that has not run since 0.1.0, if that left one of its sources to Flink's own connector. */
    boolean coversLiveInputsOf(PlannedJob job) {
        return job.inputs().stream()
                .filter(StreamDefinition::isLive)
                .allMatch(input -> positions.containsKey(input.name().toString()));
    }
}
