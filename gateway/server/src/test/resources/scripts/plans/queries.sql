-- file: events.csv
-- | ts,k,v
-- | 2026-03-02 00:00:30,a,3
-- | 2026-03-02 00:00:01,b,1
-- | 2026-03-02 00:00:12,a,2
-- | 2026-03-02 00:00:13,c,5
CREATE TABLE events (ts TIMESTAMP(3), k STRING, v INT, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv');

SELECT k FROM events ORDER BY v DESC;
-- > k
-- > c
-- > a
-- > a
-- > b

SELECT v FROM events ORDER BY k DESC, v LIMIT 2 OFFSET 1;
-- > v
-- > 1
-- > 2

SELECT COUNT(*) AS n FROM events GROUP BY k ORDER BY n;
-- > n
-- > 1
-- > 1
-- > 2

SELECT COUNT(*) AS n, MAX(v) AS most FROM events WHERE v > 9;
-- > n,most
-- > 0,

SELECT n, COUNT(*) AS keys FROM (SELECT COUNT(*) AS n FROM events GROUP BY k) GROUP BY n ORDER BY n;
-- > n,keys
-- > 1,2
-- > 2,1

SELECT l.v, r.v AS above FROM events l LEFT JOIN events r ON r.v = l.v + 1 ORDER BY l.v;
-- > v,above
-- > 1,2
-- > 2,3
-- > 3,
-- > 5,

SELECT SUM(v) AS total FROM (SELECT v, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts DESC) AS place FROM events)
WHERE place = 1;
-- > total
-- > 9

SELECT k FROM events WHERE v < 2 UNION ALL SELECT UPPER(k) FROM events WHERE v > 4 ORDER BY k;
-- > k
-- > C
-- > b

SELECT window_start, SUM(v) AS total FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start ORDER BY 1;
-- > window_start,total
-- > 2026-03-02 00:00:00,1
-- > 2026-03-02 00:00:10,7
-- > 2026-03-02 00:00:30,3

-- A computed event time, read by both sides of a join.
-- file: ticks.csv
-- | millis,k,v
-- | 1000,a,1
-- | 2000,b,7
-- | 11000,a,3
CREATE TABLE ticks (millis BIGINT, k STRING, v INT, ts AS TO_TIMESTAMP_LTZ(millis, 3), WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)
WITH ('connector' = 'filesystem', 'path' = '${dir}/ticks.csv', 'format' = 'csv', 'source.replay' = 'true');
SELECT t.k, t.ts FROM TABLE(TUMBLE(TABLE ticks, DESCRIPTOR(ts), INTERVAL '10' SECOND)) t
JOIN (SELECT window_start, window_end, MAX(v) AS most FROM TABLE(TUMBLE(TABLE ticks, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end) m
ON t.window_start = m.window_start AND t.window_end = m.window_end AND t.v = m.most ORDER BY 2;
-- > k,ts
-- > b,1970-01-01 00:00:02+00
-- > a,1970-01-01 00:00:11+00

SELECT window_start, SUM(v) AS total FROM TABLE(TUMBLE(TABLE ticks, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end ORDER BY 1;
-- > window_start,total
-- > 1970-01-01 00:00:00,8
-- > 1970-01-01 00:00:10,3
