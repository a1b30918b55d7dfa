CREATE FUNCTION seconds(t timestamp) RETURNS int RETURN extract(epoch FROM t - timestamp '2026-03-02');

-- A window holds its start and not its end.
-- file: edges.csv
-- | ts
-- | 2026-03-02 00:00:00
-- | 2026-03-02 00:00:09.999
-- | 2026-03-02 00:00:10
CREATE TABLE edges (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/edges.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE edges_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE edges, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM edges_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,2
-- > 10,20,1

-- An offset moves the grid, and loses nothing.
-- file: shifted.csv
-- | ts
-- | 2026-03-02 00:00:11
-- | 2026-03-02 00:00:12
-- | 2026-03-02 00:00:13
-- | 2026-03-02 00:00:16
-- | 2026-03-02 00:00:21
CREATE TABLE shifted (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/shifted.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE shifted_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE shifted, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '5' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM shifted_n ORDER BY 1, 2;
-- > s,e,n
-- > 5,15,3
-- > 15,25,2

-- A negative offset, with slices.
-- file: shifted_back.csv
-- | ts
-- | 2026-03-02 00:00:03
-- | 2026-03-02 00:00:04
CREATE TABLE shifted_back (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/shifted_back.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE shifted_back_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(HOP(TABLE shifted_back, DESCRIPTOR(ts), INTERVAL '5' SECOND, INTERVAL '10' SECOND, INTERVAL '-1' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM shifted_back_n ORDER BY 1, 2;
-- > s,e,n
-- > -6,4,1
-- > -1,9,2
-- > 4,14,1

-- A row is in each window that holds it.
-- file: hops.csv
-- | ts
-- | 2026-03-02 00:00:01
-- | 2026-03-02 00:00:06
CREATE TABLE hops (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/hops.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE hops_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(HOP(TABLE hops, DESCRIPTOR(ts), INTERVAL '5' SECOND, INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM hops_n ORDER BY 1, 2;
-- > s,e,n
-- > -5,5,1
-- > 0,10,2
-- > 5,15,1

-- A step with no rows repeats the total.
-- file: steps.csv
-- | ts
-- | 2026-03-02 00:00:01
-- | 2026-03-02 00:00:25
CREATE TABLE steps (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/steps.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE steps_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(CUMULATE(TABLE steps, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '30' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM steps_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,1
-- > 0,20,1
-- > 0,30,2

-- Rows exactly one gap apart share a session.
-- file: visits.csv
-- | ts
-- | 2026-03-02 00:00:00
-- | 2026-03-02 00:00:10
-- | 2026-03-02 00:00:21
CREATE TABLE visits (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/visits.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE visits_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(SESSION(TABLE visits, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM visits_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,20,2
-- > 21,31,1

-- Without replay, order doesn't matter.
-- file: unordered.csv
-- | ts
-- | 2026-03-02 00:01:40
-- | 2026-03-02 00:00:01
-- | 2026-03-02 00:00:50
CREATE TABLE unordered (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/unordered.csv', 'format' = 'csv');
CREATE MATERIALIZED TABLE unordered_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE unordered, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM unordered_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,1
-- > 50,60,1
-- > 100,110,1

-- Before the epoch.
-- file: early.csv
-- | ts
-- | 1969-12-31 23:59:55
CREATE TABLE early (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/early.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE early_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE early, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT * FROM early_n;
-- > window_start,window_end,n
-- > 1969-12-31 23:59:50,1970-01-01 00:00:00,1

-- Only a header.
-- file: blank.csv
-- | ts
CREATE TABLE blank (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/blank.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE blank_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(SESSION(TABLE blank, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT state, (SELECT count(*) FROM blank_n) AS n FROM weir.status WHERE name = 'blank_n';
-- > state,n
-- > finished,0

SELECT count(*) FROM weir.late_rows;
-- > count
-- > 0

CREATE MATERIALIZED TABLE refused_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(HOP(TABLE hops, DESCRIPTOR(ts), INTERVAL '4' SECOND, INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
-- error: multiple

CREATE MATERIALIZED TABLE refused_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(HOP(TABLE hops, DESCRIPTOR(ts), INTERVAL '1' SECOND, INTERVAL '30' DAY))
GROUP BY window_start, window_end;
-- error: the limit is 100,000
