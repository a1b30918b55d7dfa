package dev.weir.server.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A reader of {@link Pipelines} that fails if a value goes back, a row goes away, or a commit shows only in part. */
final class Witness {
    /** Sessions merge, so for them it is a key's total that only grows. A rebuild takes two of the counts anew. */
    private static final String GROWING = """
            SELECT concat_ws(' ', 'tumbling', window_start, k), n FROM public.tumbling
            UNION ALL SELECT concat_ws(' ', 'history', window_start, k), n FROM public.history
            UNION ALL SELECT concat_ws(' ', 'hopping', window_start, k), n FROM public.hopping
            UNION ALL SELECT concat_ws(' ', 'cumulating', window_end, k), n FROM public.cumulating
            UNION ALL SELECT 'sessions ' || k, sum(n)::bigint FROM public.sessions GROUP BY k
            UNION ALL SELECT name || ' ' || what, value FROM weir.status, LATERAL (VALUES
                ('rows_in', rows_in), ('rows_corrected', rows_corrected), ('rows_too_late', rows_too_late),
                ('rows_rejected', rows_rejected), ('watermark', (extract(epoch FROM watermark) * 1000)::bigint)) v (what, value)
              WHERE value IS NOT NULL AND (name, what) NOT IN (('history', 'rows_in'), ('cumulating', 'rows_corrected'))""";

    private static final String TROUBLE = """
            SELECT concat_ws(' ', name, state, error, rows_too_late, late, rows_rejected, rejected)
            FROM weir.status s,
              LATERAL (SELECT count(*) AS late FROM weir.late_rows l WHERE l.name = s.name) l,
              LATERAL (SELECT count(*) AS rejected FROM weir.rejected_rows r WHERE r.name = s.name) r
            WHERE state <> 'running' OR rows_too_late <> late OR rows_rejected <> rejected""";

    private Map<String, Long> seen = Map.of();

    void look(Connection connection) throws SQLException {
        Map<String, Long> now = new HashMap<>();
        Sql.list(connection, GROWING, row -> Map.entry(row.getString(1), row.getLong(2)))
                .forEach(value -> now.put(value.getKey(), value.getValue()));
        List<String> wentBack = seen.keySet().stream()
                .filter(name -> now.getOrDefault(name, -1L) < seen.get(name))
                .map(name -> name + " from " + seen.get(name) + " to " + now.get(name))
                .toList();
        assertThat(wentBack).as("values that went back").isEmpty();
        seen = now;
        assertThat(Sql.list(connection, TROUBLE, row -> row.getString(1)))
                .as("jobs that have stopped, or whose counts differ from their late and rejected rows")
                .isEmpty();
    }
}
