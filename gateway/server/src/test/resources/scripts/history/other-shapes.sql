SET 'table.local-time-zone' = 'America/New_York';
CREATE TABLE s (k STRING, ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE visits AS SELECT window_start, window_end, k, COUNT(*) AS n
FROM SESSION(TABLE s PARTITION BY k, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, k;
CREATE ROLE ann IN ROLE weir_analyst;
ALTER TABLE visits OWNER TO ann;
CREATE MATERIALIZED TABLE totals AS SELECT k, COUNT(*) AS n FROM s GROUP BY k;
INSERT INTO s SELECT k, timestamptz '2026-03-02 12:00Z' + second * interval '1 s'
FROM (VALUES ('a', 0), ('a', 8), ('b', 12), ('a', 16), ('a', 24), ('b', 30), ('a', 32)) rows (k, second);
CALL weir.flush('visits');
CALL weir.flush('totals');
DELETE FROM s WHERE ts < '2026-03-02 12:00:01Z';

ALTER MATERIALIZED TABLE totals AS SELECT k, COUNT(*) AS n FROM s GROUP BY k;
-- error: its rows do not name their windows
-- error: up to 2026-03-02 07:00:00

-- The session that lost its first row is still open.
ALTER MATERIALIZED TABLE visits AS SELECT window_start, window_end, k, COUNT(*) AS n, 1 AS rebuilt
FROM SESSION(TABLE s PARTITION BY k, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, k;
-- error: has passed 2026-03-02 07:00:42
CALL weir.advance('visits', '2026-03-02 07:01');
ALTER MATERIALIZED TABLE visits AS SELECT window_start, window_end, k, COUNT(*) AS n, 1 AS rebuilt
FROM SESSION(TABLE s PARTITION BY k, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, k;
SELECT k, window_start::time AS s, window_end::time AS e, n, rebuilt FROM visits ORDER BY 1, 2;
-- > k,s,e,n,rebuilt
-- > a,07:00:00,07:00:42,5,
-- > b,07:00:12,07:00:22,1,1
-- > b,07:00:30,07:00:40,1,1

-- A table that was filled from files goes on with a stream that begins later.
-- file: old.csv
-- | a,2026-03-01 08:00:00
-- | a,2026-03-01 09:00:00
CREATE TABLE archive (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/old.csv', 'format' = 'csv');
CREATE TABLE recent (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO recent VALUES ('a', '2026-03-02 08:00'), ('a', '2026-03-03 08:00');
CREATE MATERIALIZED TABLE daily AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE(TABLE archive, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end;
ALTER MATERIALIZED TABLE daily AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE(TABLE recent, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end;
ALTER MATERIALIZED TABLE daily REFRESH;
SELECT window_start::date AS day, n FROM daily ORDER BY 1;
-- > day,n
-- > 2026-03-01,2
-- > 2026-03-02,1

-- Without event time, nothing tells which results a lost row was in.
-- file: log/1.csv
-- | a
CREATE TABLE lines (k STRING, seen AS PROCTIME())
WITH ('connector' = 'filesystem', 'path' = '${dir}/log', 'format' = 'csv', 'source.monitor-interval' = '1 s');
CREATE MATERIALIZED TABLE tally AS SELECT k, COUNT(*) AS n FROM lines GROUP BY k;
CALL weir.flush('tally');
ALTER MATERIALIZED TABLE tally AS SELECT k, COUNT(*) AS n, 1 AS rebuilt FROM lines GROUP BY k;
ALTER MATERIALIZED TABLE tally AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE(TABLE lines, DESCRIPTOR(seen), INTERVAL '1' SECOND) GROUP BY window_start, window_end;
-- error: Windows by processing time can't be computed again
-- file: log/1.csv
-- | b
ALTER MATERIALIZED TABLE tally AS SELECT k, COUNT(*) AS n FROM lines GROUP BY k;
-- error: would lose history

-- A hint tells how to read the times, in the recount too.
-- file: days/1.csv
-- | 03/04/2026
-- | 05/04/2026
CREATE TABLE days (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/days', 'format' = 'csv', 'source.monitor-interval' = '1 s');
CREATE MATERIALIZED TABLE latest AS SELECT MAX(CAST(ts AS DATE)) AS last_day FROM days /*+ OPTIONS('csv.date-order' = 'DMY') */;
CALL weir.flush('latest');
ALTER MATERIALIZED TABLE latest AS SELECT MAX(CAST(ts AS DATE)) AS last_day, COUNT(*) AS n FROM days /*+ OPTIONS('csv.date-order' = 'DMY') */;
SELECT * FROM latest;
-- > last_day,n
-- > 2026-04-05,2

-- A window join has no key, and its history is kept all the same.
CREATE TABLE moves (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE paired AS SELECT a.window_start, a.k AS l, b.k AS r
FROM (SELECT * FROM TUMBLE(TABLE moves, DESCRIPTOR(ts), INTERVAL '1' DAY)) a
JOIN (SELECT * FROM TUMBLE(TABLE moves, DESCRIPTOR(ts), INTERVAL '1' DAY)) b
ON a.window_start = b.window_start AND a.window_end = b.window_end AND a.k < b.k;
INSERT INTO moves VALUES ('a', '2026-03-01'), ('b', '2026-03-01'), ('c', '2026-03-02'), ('d', '2026-03-02'), ('e', '2026-03-03');
CALL weir.flush('paired');
DELETE FROM moves WHERE k = 'a';
ALTER MATERIALIZED TABLE paired AS SELECT a.window_start, a.k AS l, b.k AS r, 1 AS rebuilt
FROM (SELECT * FROM TUMBLE(TABLE moves, DESCRIPTOR(ts), INTERVAL '1' DAY)) a
JOIN (SELECT * FROM TUMBLE(TABLE moves, DESCRIPTOR(ts), INTERVAL '1' DAY)) b
ON a.window_start = b.window_start AND a.window_end = b.window_end AND a.k < b.k;
SELECT l, r, rebuilt FROM paired ORDER BY 1;
-- > l,r,rebuilt
-- > a,b,
-- > c,d,1
