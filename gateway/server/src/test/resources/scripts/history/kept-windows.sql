CREATE TABLE s (k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE daily AS SELECT window_start, k, COUNT(*) AS n, MAX(v) AS top
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end, k;
INSERT INTO s VALUES ('a', 1, '2026-03-01 08:00'), ('a', 2, '2026-03-01 23:59:59.999'), ('b', 3, '2026-03-01 10:00'),
  ('a', 4, '2026-03-02 00:00'), ('a', 5, '2026-03-03 08:00'), ('late', 6, '2026-03-01 09:00');
CALL weir.advance('daily', '2026-03-04 00:00');

-- Half of the first day leaves the source. The last day was closed by hand, and stays closed.
DELETE FROM s WHERE ts < '2026-03-01 12:00';
ALTER MATERIALIZED TABLE daily AS SELECT window_start, k, COUNT(*) AS n, MAX(v) AS top
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end, k;
-- notice: no longer has all its rows up to 2026-03-01 10:00:00, so the windows that reach back that far were kept as they are: 2 rows.
SELECT window_start::date AS day, k, n, top FROM daily ORDER BY 1, 2;
-- > day,k,n,top
-- > 2026-03-01,a,2,2
-- > 2026-03-01,b,1,3
-- > 2026-03-02,a,1,4
-- > 2026-03-03,a,1,5

-- The new job has never seen the lost rows, but the loss is remembered. A late row replaces no kept window.
INSERT INTO s VALUES ('a', 7, '2026-03-01 20:00'), ('a', 8, '2026-03-02 20:00');
ALTER MATERIALIZED TABLE daily REFRESH;
-- notice: left as they are
ALTER MATERIALIZED TABLE daily AS SELECT window_start, window_end, k, MIN(v) AS least, COUNT(*) AS n, CAST(MAX(v) AS DECIMAL(9, 1)) AS top
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end, k;
-- notice: 2 rows, with NULL in window_end, least.
ALTER MATERIALIZED TABLE daily REFRESH;
SELECT window_start::date AS day, k, n, top, least FROM daily ORDER BY 1, 2;
-- > day,k,n,top,least
-- > 2026-03-01,a,2,2.0,
-- > 2026-03-01,b,1,3.0,
-- > 2026-03-02,a,2,8.0,4
-- > 2026-03-03,a,1,5.0,5
SELECT data ->> 'v' AS v, reconciled_at, (SELECT rows_too_late FROM weir.status) AS counted FROM weir.late_rows ORDER BY 1;
-- > v,reconciled_at,counted
-- > 6,,2
-- > 7,,2

-- What can't be kept is refused, and changes nothing.
ALTER MATERIALIZED TABLE daily AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end;
-- error: would lose history, because its key would change
ALTER MATERIALIZED TABLE daily AS SELECT window_start, k, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' HOUR) GROUP BY window_start, window_end, k;
-- error: its windows would change
ALTER MATERIALIZED TABLE daily AS SELECT window_start, k, COUNT(*) AS n
FROM HOP(TABLE s, DESCRIPTOR(ts), INTERVAL '12' HOUR, INTERVAL '1' DAY) GROUP BY window_start, window_end, k;
-- error: its windows would change
ALTER MATERIALIZED TABLE daily AS SELECT window_start, k, MAX(v) > 0 AS top
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end, k;
-- error: The column "top" of daily holds values that boolean cannot

-- Only the running job knows the rows of an open window.
INSERT INTO s VALUES ('a', 9, '2026-03-04 08:00');
CALL weir.flush('daily');
TRUNCATE s;
ALTER MATERIALIZED TABLE daily AS SELECT window_start, k, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end, k;
-- error: not final yet
-- error: has passed 2026-03-05 00:00:00
INSERT INTO s VALUES ('a', 10, '2026-03-04 09:00'), ('a', 11, '2026-03-05 08:00');
CALL weir.flush('daily');
ALTER MATERIALIZED TABLE daily AS SELECT window_start, k, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end, k;
CALL weir.advance('daily', '2026-03-06 00:00');
SELECT * FROM daily ORDER BY 1, 2;
-- > window_start,k,n
-- > 2026-03-01 00:00:00,a,2
-- > 2026-03-01 00:00:00,b,1
-- > 2026-03-02 00:00:00,a,2
-- > 2026-03-03 00:00:00,a,1
-- > 2026-03-04 00:00:00,a,2
-- > 2026-03-05 00:00:00,a,1
