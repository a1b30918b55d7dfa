-- A window that only its end or its window_time names is kept like any other, and no later one with it.
CREATE TABLE s (ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE so_far AS SELECT window_end, COUNT(*) AS n
FROM CUMULATE(TABLE s, DESCRIPTOR(ts), INTERVAL '12' HOUR, INTERVAL '1' DAY, INTERVAL '2' HOUR) GROUP BY window_start, window_end;
CREATE MATERIALIZED TABLE hourly AS SELECT window_time, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' HOUR) GROUP BY window_start, window_end, window_time;
INSERT INTO s VALUES ('2026-03-01 20:00'), ('2026-03-01 20:30'), ('2026-03-02 03:00'), ('2026-03-04 00:00');
CALL weir.flush('so_far');
CALL weir.flush('hourly');
DELETE FROM s WHERE ts = '2026-03-01 20:00';

ALTER MATERIALIZED TABLE so_far AS SELECT window_end, COUNT(*) AS n, 1 AS rebuilt
FROM CUMULATE(TABLE s, DESCRIPTOR(ts), INTERVAL '12' HOUR, INTERVAL '1' DAY, INTERVAL '2' HOUR) GROUP BY window_start, window_end;
SELECT * FROM so_far ORDER BY 1;
-- > window_end,n,rebuilt
-- > 2026-03-02 02:00:00,2,
-- > 2026-03-02 14:00:00,1,1
-- > 2026-03-03 02:00:00,1,1
ALTER MATERIALIZED TABLE hourly AS SELECT window_time, COUNT(*) AS n, 1 AS rebuilt
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' HOUR) GROUP BY window_start, window_end, window_time;
SELECT * FROM hourly ORDER BY 1;
-- > window_time,n,rebuilt
-- > 2026-03-01 20:59:59.999,2,
-- > 2026-03-02 03:59:59.999,1,1

-- After a full join, either side's column may be the one that names the window.
CREATE VIEW halves AS SELECT window_start, window_end, MINUTE(ts) AS m FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY);
CREATE MATERIALIZED TABLE pairs AS SELECT a.window_start AS l, b.window_start AS r
FROM halves a FULL JOIN halves b ON a.window_start = b.window_start AND a.window_end = b.window_end AND a.m = b.m + 1;
CALL weir.flush('pairs');
DELETE FROM s WHERE ts < '2026-03-02';
ALTER MATERIALIZED TABLE pairs AS SELECT a.window_start AS l, b.window_start AS r, 1 AS rebuilt
FROM halves a FULL JOIN halves b ON a.window_start = b.window_start AND a.window_end = b.window_end AND a.m = b.m + 1;
SELECT l::date, r::date, rebuilt FROM pairs ORDER BY coalesce(l, r), l;
-- > l,r,rebuilt
-- > 2026-03-01,,
-- > ,2026-03-01,
-- > 2026-03-02,,1
-- > ,2026-03-02,1
