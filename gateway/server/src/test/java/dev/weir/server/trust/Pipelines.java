package dev.weir.server.trust;

import dev.weir.server.testing.WeirClient;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tables over {@link Inputs}, with every kind of window, whose final rows depend on the order of the input alone. */
final class Pipelines {
    /** It outlives the rows of its stream. */
    static final String HISTORY = "history";

    static final String EXPIRE =
            "DELETE FROM fleeting WHERE ts < (SELECT final_through - interval '15 s' FROM weir.status WHERE name = 'history');";

    /** A rebuild of these finds the same rows late. */
    static final List<String> REPEATABLE = List.of("hopping", "sessions", "cumulating", "every_row");

    static final List<String> NAMES = List.of("tumbling", "hopping", "sessions", "cumulating", "every_row", HISTORY);

    private static final String WINDOWED = """
            CREATE MATERIALIZED TABLE %s WITH (%s) AS
            SELECT window_start, window_end, k, COUNT(*) AS n, SUM(v) AS total, MAX(id) AS last_id
            FROM TABLE(%s) GROUP BY window_start, window_end, k;
            """;

    private Pipelines() {}

    static String tumbling(String name, String stream) {
        return WINDOWED.formatted(
                name,
                "'allowed-lateness' = '10 s'",
                "TUMBLE(TABLE " + stream + ", DESCRIPTOR(ts), INTERVAL '10' SECOND)");
    }

    static String hopping(String name, String stream) {
        return WINDOWED.formatted(
                name,
                "'allowed-lateness' = '10 s', 'early-fire' = '20 rows'",
                "HOP(TABLE " + stream + ", DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '20' SECOND)");
    }

    static String sessions(String name, String stream) {
        return WINDOWED.formatted(
                name,
                "'allowed-lateness' = '10 s'",
                "SESSION(TABLE " + stream + " PARTITION BY k, DESCRIPTOR(ts), INTERVAL '1' SECOND)");
    }

    static String all() {
        return tumbling("tumbling", "stored")
                + tumbling(HISTORY, "fleeting")
                + hopping("hopping", "topic")
                + sessions("sessions", "folder")
                // Among several partitions timing decides which rows are late, so here none may be too late.
                + WINDOWED.formatted(
                        "cumulating",
                        "'allowed-lateness' = '1 d'",
                        "CUMULATE(TABLE partitioned, DESCRIPTOR(ts), INTERVAL '30' SECOND, INTERVAL '60' SECOND)")
                // It has no key, so a row that is written twice shows.
                + """
                CREATE MATERIALIZED TABLE every_row AS
                SELECT 1 AS input, id FROM stored UNION ALL SELECT 2, id FROM topic UNION ALL SELECT 3, id FROM folder;
                """;
    }

    /** With the query that it has. */
    static String rebuild(String name) {
        return all().replaceFirst(
                        "(?s).*CREATE MATERIALIZED TABLE " + name + " .*?AS\n(.*?;).*",
                        "ALTER MATERIALIZED TABLE " + name + " AS $1");
    }

    /** Closes every window, and gives the lines of all that the jobs wrote, by the query that read them. */
    static Map<String, List<String>> finish(WeirClient weir, int batches) {
        Map<String, List<String>> outcome = new LinkedHashMap<>();
        for (String name : NAMES) {
            weir.run("CALL weir.advance('%s', '%s')".formatted(name, Events.timeAfter(batches)));
            read(weir, "SELECT * FROM " + name + " t ORDER BY t", outcome);
        }
        String ours = " WHERE name IN ('" + String.join("', '", NAMES) + "')";
        read(
                weir,
                "SELECT name, event_time, watermark, data FROM weir.late_rows" + ours + " ORDER BY 1, 2, 3, 4",
                outcome);
        read(weir, "SELECT name, source, raw, reason FROM weir.rejected_rows" + ours + " ORDER BY 1, 2, 3", outcome);
        read(
                weir,
                "SELECT name, state, CASE WHEN name <> 'history' THEN rows_in END AS rows_in, rows_too_late, rows_rejected,"
                        + " CASE WHEN name <> 'cumulating' THEN rows_corrected END AS rows_corrected FROM weir.status"
                        + ours + " ORDER BY 1",
                outcome);
        return outcome;
    }

    private static void read(WeirClient weir, String query, Map<String, List<String>> outcome) {
        outcome.put(query, weir.run(query).lines().toList());
    }
}
