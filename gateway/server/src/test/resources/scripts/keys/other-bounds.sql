CREATE TABLE a (id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE TABLE b (id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE by_time AS
SELECT TUMBLE_ROWTIME(ts, INTERVAL '10' SECOND) AS ended, COUNT(*) AS n FROM a GROUP BY TUMBLE(ts, INTERVAL '10' SECOND);
CREATE MATERIALIZED TABLE by_end AS
SELECT window_end, COUNT(*) AS n FROM TUMBLE(TABLE a, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end;
CREATE VIEW pairs AS SELECT l.id AS l, r.id AS r, l.window_start AS l_start, r.window_start AS r_start
FROM TUMBLE(TABLE a, DESCRIPTOR(ts), INTERVAL '10' SECOND) l FULL JOIN TUMBLE(TABLE b, DESCRIPTOR(ts), INTERVAL '10' SECOND) r
ON l.id = r.id AND l.window_start = r.window_start AND l.window_end = r.window_end;
CREATE MATERIALIZED TABLE both_sides AS SELECT * FROM pairs;
CREATE MATERIALIZED TABLE merged AS SELECT l, r, COALESCE(r_start, l_start) AS window_start FROM pairs;
INSERT INTO a VALUES (1, '2026-03-02 00:00:01'), (9, '2026-03-02 00:01:00');
INSERT INTO b VALUES (2, '2026-03-02 00:00:02'), (3, '2026-03-02 00:00:03'), (9, '2026-03-02 00:01:00');
CALL weir.flush('by_time');
CALL weir.flush('by_end');
CALL weir.flush('both_sides');
CALL weir.flush('merged');
INSERT INTO a VALUES (2, '2026-03-02 00:00:04');

ALTER MATERIALIZED TABLE by_time REFRESH;
SELECT * FROM by_time;
-- > ended,n
-- > 2026-03-02 00:00:09.999,2

ALTER MATERIALIZED TABLE by_end REFRESH;
SELECT * FROM by_end;
-- > window_end,n
-- > 2026-03-02 00:00:10,2

ALTER MATERIALIZED TABLE both_sides REFRESH;
SELECT l, r FROM both_sides ORDER BY l;
-- > l,r
-- > 1,
-- > 2,2
-- > ,3

ALTER MATERIALIZED TABLE merged REFRESH;
SELECT l, r FROM merged ORDER BY l;
-- > l,r
-- > 1,
-- > 2,2
-- > ,3
