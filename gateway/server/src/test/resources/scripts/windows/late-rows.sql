CREATE FUNCTION seconds(t timestamp) RETURNS int RETURN extract(epoch FROM t - timestamp '2026-03-02');

-- A row behind a final window is too late.
-- file: plain.csv
-- | ts
-- | 2026-03-02 00:00:01
-- | 2026-03-02 00:00:20
-- | 2026-03-02 00:00:02
CREATE TABLE plain (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/plain.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE plain_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE plain, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM plain_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,1
-- > 20,30,1
SELECT seconds(event_time::timestamp) AS at, seconds(watermark::timestamp) AS watermark FROM weir.late_rows WHERE name = 'plain_n' ORDER BY 1;
-- > at,watermark
-- > 2,20

-- A window closes when the watermark reaches its end, and no sooner.
-- file: delayed.csv
-- | ts
-- | 2026-03-02 00:00:01
-- | 2026-03-02 00:00:14.999
-- | 2026-03-02 00:00:02
-- | 2026-03-02 00:00:15
-- | 2026-03-02 00:00:03
CREATE TABLE delayed (ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND)
WITH ('connector' = 'filesystem', 'path' = '${dir}/delayed.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE delayed_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE delayed, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM delayed_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,2
-- > 10,20,2
SELECT seconds(event_time::timestamp) AS at, seconds(watermark::timestamp) AS watermark FROM weir.late_rows WHERE name = 'delayed_n' ORDER BY 1;
-- > at,watermark
-- > 3,10

-- Lateness keeps it correctable.
-- file: lenient.csv
-- | ts
-- | 2026-03-02 00:00:01
-- | 2026-03-02 00:00:20
-- | 2026-03-02 00:00:02
-- | 2026-03-02 00:00:25
-- | 2026-03-02 00:00:03
CREATE TABLE lenient (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/lenient.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE lenient_n WITH ('allowed-lateness' = '15 s') AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE lenient, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM lenient_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,2
-- > 20,30,2
SELECT seconds(event_time::timestamp) AS at, seconds(watermark::timestamp) AS watermark FROM weir.late_rows WHERE name = 'lenient_n' ORDER BY 1;
-- > at,watermark
-- > 3,25

-- A correction can be a window's first row.
-- file: first_row.csv
-- | ts
-- | 2026-03-02 00:00:20
-- | 2026-03-02 00:00:02
CREATE TABLE first_row (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/first_row.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE first_row_n WITH ('allowed-lateness' = '15 s') AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE first_row, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM first_row_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,1
-- > 20,30,1
SELECT seconds(event_time::timestamp) AS at, seconds(watermark::timestamp) AS watermark FROM weir.late_rows WHERE name = 'first_row_n' ORDER BY 1;
-- > at,watermark

-- A correction can take a result out of HAVING.
-- file: averaged.csv
-- | ts,v
-- | 2026-03-02 00:00:01,9
-- | 2026-03-02 00:00:20,9
-- | 2026-03-02 00:00:02,0
CREATE TABLE averaged (ts TIMESTAMP(3), v INT, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/averaged.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE averaged_n WITH ('allowed-lateness' = '60 s') AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE averaged, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end HAVING AVG(v) > 5;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM averaged_n ORDER BY 1, 2;
-- > s,e,n
-- > 20,30,1
SELECT seconds(event_time::timestamp) AS at, seconds(watermark::timestamp) AS watermark FROM weir.late_rows WHERE name = 'averaged_n' ORDER BY 1;
-- > at,watermark

-- A row that one window misses still counts in the others.
-- file: hops.csv
-- | ts
-- | 2026-03-02 00:00:01
-- | 2026-03-02 00:00:11
-- | 2026-03-02 00:00:07
CREATE TABLE hops (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/hops.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE hops_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(HOP(TABLE hops, DESCRIPTOR(ts), INTERVAL '5' SECOND, INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM hops_n ORDER BY 1, 2;
-- > s,e,n
-- > -5,5,1
-- > 0,10,1
-- > 5,15,2
-- > 10,20,1
SELECT seconds(event_time::timestamp) AS at, seconds(watermark::timestamp) AS watermark FROM weir.late_rows WHERE name = 'hops_n' ORDER BY 1;
-- > at,watermark
-- > 7,11

-- The same, for steps.
-- file: steps.csv
-- | ts
-- | 2026-03-02 00:00:01
-- | 2026-03-02 00:00:12
-- | 2026-03-02 00:00:02
CREATE TABLE steps (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/steps.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE steps_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(CUMULATE(TABLE steps, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '30' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM steps_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,1
-- > 0,20,3
-- > 0,30,3
SELECT seconds(event_time::timestamp) AS at, seconds(watermark::timestamp) AS watermark FROM weir.late_rows WHERE name = 'steps_n' ORDER BY 1;
-- > at,watermark
-- > 2,12

-- A row can't join a final session.
-- file: apart.csv
-- | ts
-- | 2026-03-02 00:00:00
-- | 2026-03-02 00:00:12
-- | 2026-03-02 00:00:08
CREATE TABLE apart (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/apart.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE apart_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(SESSION(TABLE apart, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM apart_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,1
-- > 12,22,1
SELECT seconds(event_time::timestamp) AS at, seconds(watermark::timestamp) AS watermark FROM weir.late_rows WHERE name = 'apart_n' ORDER BY 1;
-- > at,watermark
-- > 8,12

-- A correction joins two sessions.
-- file: bridged.csv
-- | ts
-- | 2026-03-02 00:00:00
-- | 2026-03-02 00:00:18
-- | 2026-03-02 00:00:40
-- | 2026-03-02 00:00:09
CREATE TABLE bridged (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/bridged.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE bridged_n WITH ('allowed-lateness' = '60 s') AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(SESSION(TABLE bridged, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM bridged_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,28,3
-- > 40,50,1
SELECT seconds(event_time::timestamp) AS at, seconds(watermark::timestamp) AS watermark FROM weir.late_rows WHERE name = 'bridged_n' ORDER BY 1;
-- > at,watermark

-- A correction moves a session's start.
-- file: moved.csv
-- | ts
-- | 2026-03-02 00:00:15
-- | 2026-03-02 00:00:40
-- | 2026-03-02 00:00:08
CREATE TABLE moved (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/moved.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE moved_n WITH ('allowed-lateness' = '60 s') AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(SESSION(TABLE moved, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM moved_n ORDER BY 1, 2;
-- > s,e,n
-- > 8,25,2
-- > 40,50,1
SELECT seconds(event_time::timestamp) AS at, seconds(watermark::timestamp) AS watermark FROM weir.late_rows WHERE name = 'moved_n' ORDER BY 1;
-- > at,watermark

-- A row that is filtered out moves time, and is never late.
-- file: filtered.csv
-- | ts,v
-- | 2026-03-02 00:00:01,1
-- | 2026-03-02 00:00:20,0
-- | 2026-03-02 00:00:02,1
-- | 2026-03-02 00:00:03,0
CREATE TABLE filtered (ts TIMESTAMP(3), v INT, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/filtered.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE filtered_n AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE filtered, DESCRIPTOR(ts), INTERVAL '10' SECOND)) WHERE v > 0
GROUP BY window_start, window_end;
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM filtered_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,1
SELECT seconds(event_time::timestamp) AS at, seconds(watermark::timestamp) AS watermark FROM weir.late_rows WHERE name = 'filtered_n' ORDER BY 1;
-- > at,watermark
-- > 2,20

SELECT rows_in, rows_corrected, rows_too_late FROM weir.status WHERE name = 'lenient_n';
-- > rows_in,rows_corrected,rows_too_late
-- > 5,1,1
