-- What the console and the metrics read, beside weir.status. Both read as the role that asks.

-- The zone of a job's event times as AT TIME ZONE takes it, or NULL if PostgreSQL lacks that zone.
CREATE FUNCTION weir.event_zone(time_kind text, settings jsonb) RETURNS text
LANGUAGE plpgsql STABLE SET search_path = pg_catalog AS $$
DECLARE
    zone text := nullif(settings ->> 'table.local-time-zone', 'default');
BEGIN
    IF time_kind <> 'INSTANT' OR zone IS NULL THEN
        RETURN 'UTC';
    END IF;
    -- PostgreSQL counts an offset in a zone's name westward, and Java eastward.
    IF zone ~ '^(GMT|UTC?)?[+-]' THEN
        zone := translate(zone, '+-', '-+');
    END IF;
    PERFORM now() AT TIME ZONE zone;
    RETURN zone;
EXCEPTION WHEN invalid_parameter_value THEN
    RETURN NULL;
END $$;

-- The rules of time that each job follows, and the columns that place its results on the event-time axis.
CREATE VIEW weir.timing WITH (security_barrier) AS
SELECT name, schema_name, table_name, kind = 'table' AS materialized, result, event_zone,
       CASE WHEN live AND isfinite(watermark) THEN now() - (watermark AT TIME ZONE event_zone) END AS lag,
       window_size_ms * interval '1 ms' AS window_size,
       lateness_ms * interval '1 ms' AS allowed_lateness,
       sessions, window_start_column, window_end_column, key_columns
FROM weir.visible_jobs, weir.event_zone(time_kind, settings);

-- A histogram: how many rows were at least this far behind their partition's highest event time, and less than the
-- next step. There are four steps to each doubling.
CREATE VIEW weir.disorder WITH (security_barrier) AS
SELECT j.name, d.source, i.delay_ms * interval '1 ms' AS declared_delay, d.behind_ms * interval '1 ms' AS behind, d.rows
FROM weir.job_disorder d
JOIN weir.job_inputs i USING (job_id, source)
JOIN weir.visible_jobs j ON j.id = d.job_id;

-- Figures only, so a monitoring role may have those of every job without the right to read any result.
CREATE VIEW weir.metrics WITH (security_barrier) AS
SELECT name, state, live, rows_in, rows_corrected, rows_too_late, rows_rejected, rows_written,
       greatest(state_bytes, checkpoint_bytes) AS state_bytes,
       CASE WHEN isfinite(watermark) THEN watermark AT TIME ZONE event_zone END AS watermark,
       committed_at, commit_ms,
       (SELECT sum(unread) FROM weir.job_partitions WHERE job_id = j.id) AS unread,
       (SELECT count(*) FROM weir.job_partitions WHERE job_id = j.id AND idle) AS idle_partitions
FROM weir.jobs j, weir.event_zone(time_kind, settings)
WHERE published AND kind <> 'query'
  AND (pg_has_role('pg_read_all_stats', 'USAGE') OR id IN (SELECT id FROM weir.visible_jobs));

GRANT SELECT ON weir.timing, weir.disorder, weir.metrics TO PUBLIC;
