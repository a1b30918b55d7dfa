CREATE TABLE s (v INT, ts TIMESTAMP(3), due AS ts + INTERVAL '1' QUARTER, WATERMARK FOR ts AS ts - INTERVAL '1' WEEK);
INSERT INTO s (v, ts) VALUES (1, '2026-03-01 12:00'), (2, '2026-03-08 23:00'), (4, '2026-03-02 00:00'), (8, '2026-03-16 00:00');

-- Weeks start on Monday.
SELECT window_start, window_end, SUM(v) AS total FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' WEEK)
GROUP BY window_start, window_end ORDER BY window_start;
-- > window_start,window_end,total
-- > 2026-02-23 00:00:00,2026-03-02 00:00:00,1
-- > 2026-03-02 00:00:00,2026-03-09 00:00:00,6
-- > 2026-03-16 00:00:00,2026-03-23 00:00:00,8

SELECT window_start FROM TABLE(TUMBLE(DATA => TABLE s, TIMECOL => DESCRIPTOR(ts), SIZE => INTERVAL '1' WEEK)) WHERE v = 2
UNION ALL SELECT window_start FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' WEEK, INTERVAL '-1' DAY) WHERE v = 2
UNION ALL SELECT window_start FROM CUMULATE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY, INTERVAL '1' WEEK) WHERE v = 2
UNION ALL SELECT window_start FROM HOP(TABLE s, DESCRIPTOR(ts), INTERVAL '1' WEEK, INTERVAL '2' WEEKS) WHERE v = 2
ORDER BY window_start;
-- > window_start
-- > 2026-02-23 00:00:00
-- > 2026-03-02 00:00:00
-- > 2026-03-02 00:00:00
-- > 2026-03-02 00:00:00
-- > 2026-03-08 00:00:00

SELECT window_end, SUM(v) AS total FROM SESSION(TABLE s, DESCRIPTOR(ts), INTERVAL '1' WEEK)
GROUP BY window_start, window_end ORDER BY window_end;
-- > window_end,total
-- > 2026-03-15 23:00:00,7
-- > 2026-03-23 00:00:00,8

SELECT due, SUM(v) OVER (ORDER BY ts RANGE INTERVAL '1' WEEK PRECEDING) AS total FROM `s` ORDER BY ts;
-- > due,total
-- > 2026-06-01 12:00:00,1
-- > 2026-06-02 00:00:00,5
-- > 2026-06-08 23:00:00,6
-- > 2026-06-16 00:00:00,8

-- Live and through a view. The third row is within the watermark's week, so it is not late.
CREATE VIEW by_week AS SELECT * FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' WEEK);
CREATE MATERIALIZED TABLE weekly AS SELECT window_start, SUM(v) AS total FROM by_week GROUP BY window_start, window_end;
CALL weir.flush('weekly');
SELECT * FROM weekly ORDER BY window_start;
-- > window_start,total
-- > 2026-02-23 00:00:00,1
-- > 2026-03-02 00:00:00,6

SELECT COUNT(*) FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' QUARTER) GROUP BY window_start, window_end;
-- error: month

SELECT COUNT(*) FROM `s` GROUP BY TUMBLE(ts, INTERVAL '1' WEEK);
-- error: Write the window in FROM

SELECT FLOOR(INTERVAL '1:30' HOUR TO MINUTE) AS `hours`;
-- error: FLOOR and CEIL take a number or a time

SELECT CEIL(n * INTERVAL '90' MINUTE) AS `hours` FROM (VALUES (1), (2)) AS t (n);
-- error: FLOOR and CEIL take a number or a time

SELECT FLOOR(EXTRACT(EPOCH FROM INTERVAL '1:30' HOUR TO MINUTE) / 3600) AS `hours`;
-- > hours
-- > 1

-- A shifted timestamp has the interval's places, also as the argument of a function.
SELECT EXTRACT(DAY FROM `t` - INTERVAL '0 08:00:00.250' DAY TO SECOND(3)) AS shifted
FROM (VALUES (TIMESTAMP '2026-03-02 08:00:00'), (TIMESTAMP '2026-03-03 08:00:00')) AS v (t) ORDER BY 1;
-- > shifted
-- > 1
-- > 2
