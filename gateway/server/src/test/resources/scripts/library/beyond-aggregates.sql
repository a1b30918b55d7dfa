-- file: each.csv
-- | 2026-03-02 00:00:00,a
-- | 2026-03-02 00:00:05,a
-- | 2026-03-02 00:00:10,a
-- | 2026-03-02 00:00:16,a
-- | 2026-03-02 00:00:01,late
CREATE TABLE t (ts TIMESTAMP(3), k STRING, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/each.csv', 'format' = 'csv', 'source.replay' = 'true');

CREATE MATERIALIZED TABLE per_row AS
SELECT ts, COUNT(*) OVER (ORDER BY ts RANGE BETWEEN INTERVAL '10' SECOND PRECEDING AND CURRENT ROW) AS n FROM t;
SELECT n FROM per_row ORDER BY ts;
-- > n
-- > 1
-- > 2
-- > 3
-- > 2

CREATE MATERIALIZED TABLE last_rows AS
SELECT window_start, ts FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY ts DESC) AS place
  FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '10' SECOND))
WHERE place = 1;
SELECT ts::time FROM last_rows ORDER BY 1;
-- > ts
-- > 00:00:05
-- > 00:00:16

CREATE MATERIALIZED TABLE followed AS
SELECT a.ts AS earlier, CAST(b.ts AS TIMESTAMP(3)) AS later FROM t AS a JOIN t AS b
ON a.k = b.k AND b.ts BETWEEN a.ts + INTERVAL '1' SECOND AND a.ts + INTERVAL '5' SECOND;
SELECT earlier::time, later::time FROM followed ORDER BY 1;
-- > earlier,later
-- > 00:00:00,00:00:05
-- > 00:00:05,00:00:10

CREATE MATERIALIZED TABLE paired AS
SELECT a.window_start, a.k
FROM (SELECT * FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '10' SECOND)) AS a
JOIN (SELECT * FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '10' SECOND)) AS b
ON a.window_start = b.window_start AND a.window_end = b.window_end AND a.k = b.k;
SELECT k, count(*) FROM paired GROUP BY k;
-- > k,count
-- > a,8

CREATE MATERIALIZED TABLE busiest AS
WITH eights AS (
  SELECT window_time AS closed, COUNT(*) AS n FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '8' SECOND)
  GROUP BY window_start, window_end, window_time)
SELECT window_start, MAX(n) AS most FROM TUMBLE(TABLE eights, DESCRIPTOR(closed), INTERVAL '16' SECOND)
GROUP BY window_start, window_end;
SELECT most FROM busiest ORDER BY window_start;
-- > most
-- > 2
-- > 1

SELECT DISTINCT name, data->>'k' AS k FROM weir.late_rows WHERE name !~ '^query' ORDER BY name;
-- > name,k
-- > busiest,late
-- > followed,late
-- > last_rows,late
-- > paired,late
-- > per_row,late

-- file: top.csv
-- | 2026-03-02 00:00:01,a
-- | 2026-03-02 00:00:02,b
-- | 2026-03-02 00:00:20,a
-- | 2026-03-02 00:00:03,b
CREATE MATERIALIZED TABLE top_one WITH ('allowed-lateness' = '60 s') AS
WITH contest AS (SELECT * FROM t /*+ OPTIONS('path' = '${dir}/top.csv') */)
SELECT * FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY n DESC, k) AS place FROM (
    SELECT window_start, window_end, k, COUNT(*) AS n FROM TUMBLE(TABLE contest, DESCRIPTOR(ts), INTERVAL '10' SECOND)
    GROUP BY window_start, window_end, k))
WHERE place <= 1;
SELECT window_start::time, k, n FROM top_one ORDER BY 1;
-- > window_start,k,n
-- > 00:00:00,b,2
-- > 00:00:20,a,1
