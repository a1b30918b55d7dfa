-- Where no position tells which rows the old job read, a rebuild lists all that a kept window may lack.
CREATE TABLE s (v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE daily AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end;
INSERT INTO s VALUES (1, '2026-03-01 08:00'), (2, '2026-03-01 09:00'), (3, '2026-03-01 10:00'), (4, '2026-03-02 08:00'),
  (5, '2026-03-02 09:00'), (6, '2026-03-01 11:00');
CALL weir.flush('daily');
DELETE FROM s WHERE v IN (1, 4);
ALTER MATERIALIZED TABLE daily SUSPEND;
INSERT INTO s VALUES (7, '2026-03-01 12:00'), (8, '2026-03-01 10:00'), (9, '2026-03-03 08:00');

-- This is what restoring a dump does to a job. Of the twins 3 and 8, either may be the one that was counted.
UPDATE weir.stream_readers SET registered = '2000-01-01';
UPDATE weir.jobs SET state = 'failed' WHERE name = 'daily';
ALTER MATERIALIZED TABLE daily AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end;
-- notice: Nothing tells which rows of s
-- notice: had not yet written lack the rows that are gone
SELECT window_start::date AS day, n FROM daily ORDER BY 1;
-- > day,n
-- > 2026-03-01,3
-- > 2026-03-02,1
SELECT string_agg(data ->> 'v', ' ' ORDER BY data ->> 'v') AS late FROM weir.late_rows;
-- > late
-- > 3 6 7 8
SELECT position, rows_rejected FROM weir.rejected_rows JOIN weir.status USING (name);
-- > position,rows_rejected
-- > rows up to 2026-03-02 08:00:00,1

-- Another source has a row for a window that is kept.
-- file: later.csv
-- | 10,2026-03-02 20:00:00
-- | 11,2026-03-04 08:00:00
CREATE TABLE later (v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/later.csv', 'format' = 'csv');
ALTER MATERIALIZED TABLE daily AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE(TABLE later, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end;
SELECT window_start::date AS day, n FROM daily ORDER BY 1;
-- > day,n
-- > 2026-03-01,3
-- > 2026-03-02,1
-- > 2026-03-04,1
SELECT data ->> 'v' AS v FROM weir.late_rows WHERE source = 'later';
-- > v
-- > 10

-- The late rows of the source that was left behind are still listed, and only for those who may read that source.
SELECT string_agg(data ->> 'v', ' ' ORDER BY data ->> 'v') AS late FROM weir.late_rows WHERE source = 's';
-- > late
-- > 3 6 7 8
CREATE ROLE only_later;
GRANT SELECT ON later, daily TO only_later;
SET ROLE only_later;
SELECT source, count(*) AS n FROM weir.late_rows GROUP BY source;
-- > source,n
-- > later,1
RESET ROLE;
