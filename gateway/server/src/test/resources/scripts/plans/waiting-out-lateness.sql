-- These plans can't be corrected in place, so their results wait.
-- file: events.csv
-- | ts,k,note
-- | 2026-03-02 00:00:01,a,first
-- | 2026-03-02 00:00:02,b,second
-- | 2026-03-02 00:00:20,a,ahead
-- | 2026-03-02 00:00:03,b,waited for
-- | 2026-03-02 00:01:20,a,far ahead
-- | 2026-03-02 00:00:04,b,late
CREATE TABLE events (ts TIMESTAMP(3), k STRING, note STRING, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE VIEW counts AS
SELECT window_start, window_end, window_time, k, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end, window_time, k;

CREATE MATERIALIZED TABLE top WITH ('allowed-lateness' = '60 s') AS
SELECT window_start, k, n FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY n DESC) AS place FROM counts)
WHERE place = 1;
SELECT window_start::time AS start, k, n FROM top ORDER BY 1;
-- > start,k,n
-- > 00:00:00,b,2
-- > 00:00:20,a,1
-- > 00:01:20,a,1

SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'top' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:04,00:01:20,late

CREATE MATERIALIZED TABLE per_minute WITH ('allowed-lateness' = '60 s') AS
SELECT window_start, SUM(n) AS n
FROM TABLE(TUMBLE((SELECT window_time AS closed, n FROM counts), DESCRIPTOR(closed), INTERVAL '1' MINUTE))
GROUP BY window_start, window_end;
SELECT window_start::time AS start, n FROM per_minute ORDER BY 1;
-- > start,n
-- > 00:00:00,4
-- > 00:01:00,1

SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'per_minute' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:04,00:01:20,late

SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'per_minute' AND indexdef LIKE '%UNIQUE%';
-- > key
-- > window_start

CREATE MATERIALIZED TABLE t WITH ('early-fire' = '1 s') AS SELECT k, COUNT(*) AS n FROM events GROUP BY k;
-- error: needs a plain window aggregate

CREATE MATERIALIZED TABLE t WITH ('panes' = 'accumulating') AS SELECT * FROM counts WHERE n > 1;
-- error: without HAVING

CREATE MATERIALIZED TABLE t WITH ('allowed-lateness' = 'soon') AS SELECT * FROM counts;
-- error: 'soon' is not a valid value
