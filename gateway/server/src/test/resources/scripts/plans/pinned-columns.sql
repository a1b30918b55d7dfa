-- A filter that leaves a window column or a session's key one value keeps the window, so the third row is late.
-- file: events.csv
-- | ts,k
-- | 2026-03-02 00:00:01,a
-- | 2026-03-02 00:00:30,a
-- | 2026-03-02 00:00:02,a
CREATE TABLE events (ts TIMESTAMP(3), k STRING, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv', 'source.replay' = 'true');

SELECT n FROM (
  SELECT window_start, COUNT(*) AS n FROM TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)
  GROUP BY window_start, window_end)
WHERE window_start = TIMESTAMP '2026-03-02 00:00:00';
-- > n
-- > 1

SELECT COUNT(*) AS n FROM TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)
WHERE window_end = TIMESTAMP '2026-03-02 00:00:10' GROUP BY window_start, window_end;
-- > n
-- > 1

CREATE MATERIALIZED TABLE visits WITH ('allowed-lateness' = '1 min') AS
SELECT window_start, k, COUNT(*) AS n FROM SESSION(TABLE events PARTITION BY k, DESCRIPTOR(ts), INTERVAL '5' SECOND)
WHERE k = 'a' GROUP BY window_start, window_end, k;

SELECT n, rows_corrected FROM visits, weir.status WHERE name = 'visits' ORDER BY window_start;
-- > n,rows_corrected
-- > 2,1
-- > 1,1
