-- A job that is not running leaves rows unread. A rebuild counts each, or lists it if its window is kept.
CREATE TABLE s (k STRING, v INT, ts TIMESTAMP(3), seen AS PROCTIME(), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE daily AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end;
INSERT INTO s VALUES ('a', 1, '2026-03-01 08:00'), ('a', 2, '2026-03-01 20:00'), ('a', 3, '2026-03-02 08:00'),
  ('a', 4, '2026-03-03 08:00'), ('late', 5, '2026-03-01 21:00');
CALL weir.flush('daily');
DELETE FROM s WHERE v = 1;
ALTER MATERIALIZED TABLE daily SUSPEND;

-- The first two are twins of a row that was counted and of one that was late.
INSERT INTO s VALUES ('a', 2, '2026-03-01 20:00'), ('late', 5, '2026-03-01 21:00'),
  (NULL, 6, '2026-03-01 23:59:59.999'), ('a', 7, '2026-03-02 00:00');
ALTER MATERIALIZED TABLE daily AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end;
-- notice: kept as they are: 1 row.
CALL weir.flush('daily');
SELECT window_start::date AS day, n FROM daily ORDER BY 1;
-- > day,n
-- > 2026-03-01,2
-- > 2026-03-02,2
SELECT event_time, data ->> 'k' AS k, data ->> 'v' AS v, (data ->> 'ts')::timestamp = event_time AS whole
FROM weir.late_rows WHERE name = 'daily' ORDER BY 1;
-- > event_time,k,v,whole
-- > 2026-03-01 20:00:00,a,2,t
-- > 2026-03-01 21:00:00,late,5,t
-- > 2026-03-01 21:00:00,late,5,t
-- > 2026-03-01 23:59:59.999,,6,t
SELECT rows_too_late FROM weir.status WHERE name = 'daily';
-- > rows_too_late
-- > 4

-- The same after a failure, where the event time is a computed instant, and the day is a local one.
SET 'table.local-time-zone' = 'Asia/Tokyo';
CREATE TABLE e (`Hours` BIGINT, ts AS TO_TIMESTAMP_LTZ(`Hours` * 3600000, 3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE local_days AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE(TABLE e, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end;
INSERT INTO e VALUES (16), (17), (40);
CALL weir.flush('local_days');
DELETE FROM e WHERE hours = 16;
ALTER TABLE local_days RENAME COLUMN n TO m;
INSERT INTO e VALUES (38), (39), (64);
CALL weir.flush('local_days');
-- error: no longer has the column
ALTER TABLE local_days RENAME COLUMN m TO n;
ALTER MATERIALIZED TABLE local_days AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE(TABLE e, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end;
SELECT window_start::date AS day, n FROM local_days ORDER BY 1;
-- > day,n
-- > 1970-01-02,2
-- > 1970-01-03,2
SELECT event_time, data ->> 'Hours' AS hours FROM weir.late_rows WHERE name = 'local_days';
-- > event_time,hours
-- > 1970-01-02 23:00:00,38
