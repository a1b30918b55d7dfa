-- PostgreSQL holds 0.0 equal to -0.0, and NaN equal to NaN, so each pair is one group, at any parallelism.
-- file: events.csv
-- | ts,k
-- | 2026-03-02 00:00:01,0.0
-- | 2026-03-02 00:00:02,-0.0
-- | 2026-03-02 00:00:03,NaN
-- | 2026-03-02 00:00:04,NaN
CREATE TABLE events (ts TIMESTAMP(3), k DOUBLE, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv');
SET 'parallelism.default' = '3';
CREATE MATERIALIZED TABLE counts AS SELECT window_start, k, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;
SELECT k, n FROM counts ORDER BY k;
-- > k,n
-- > 0,2
-- > NaN,2

SELECT COUNT(DISTINCT k) AS kinds, MIN(k) AS lo, MAX(k) AS hi FROM events;
-- > kinds,lo,hi
-- > 2,0,NaN
