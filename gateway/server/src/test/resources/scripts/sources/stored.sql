CREATE TABLE s (userId STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);

-- Rows that are already there are never late, whatever their order.
INSERT INTO s SELECT 'old', timestamp '2026-01-01' + (i * 7919 % 30000) * interval '1 min' FROM generate_series(1, 30000) i;
INSERT INTO s VALUES ('old, with no time', NULL);
CREATE MATERIALIZED TABLE t AS SELECT window_start, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY)) GROUP BY window_start, window_end;

-- Later ones are read in the order written.
INSERT INTO s VALUES ('a', '2026-01-21 23:00'), ('b', '2026-01-22 00:00'), ('c', '2026-01-21 23:30');
CALL weir.flush('t');
SELECT count(*) AS days, sum(n) AS total FROM t;
-- > days,total
-- > 21,30001
SELECT event_time, watermark, data FROM weir.late_rows;
-- > event_time,watermark,data
-- > 2026-01-21 23:30:00,2026-01-22 00:00:00,"{""ts"": ""2026-01-21T23:30:00"", ""userId"": ""c""}"

UPDATE s SET userId = 'x';
-- error: can't be updated

ALTER MATERIALIZED TABLE t SUSPEND;
INSERT INTO s VALUES ('unread', '2026-01-23 00:00');
DELETE FROM s WHERE userId = 'unread';
-- error: "t" has yet to read
TRUNCATE s;
-- error: "t" has yet to read
DELETE FROM s WHERE userId = 'a';
ALTER MATERIALIZED TABLE t RESUME;
CALL weir.flush('t');
TRUNCATE s;
INSERT INTO s VALUES ('after', '2026-01-24 00:00'), ('no time', NULL), ('endless', 'infinity');
CALL weir.flush('t');
SELECT window_start::date AS day, n FROM t WHERE window_start >= '2026-01-22' ORDER BY 1;
-- > day,n
-- > 2026-01-22,1
-- > 2026-01-23,1
SELECT raw::jsonb ->> 'userId' AS who, reason FROM weir.rejected_rows WHERE name = 't' ORDER BY id;
-- > who,reason
-- > "old, with no time",The event time is missing.
-- > no time,The event time is missing.
-- > endless,"Column ""ts"": infinity does not fit TIMESTAMP."
SELECT rows_in, rows_too_late, rows_rejected FROM weir.status WHERE name = 't';
-- > rows_in,rows_too_late,rows_rejected
-- > 30008,1,3
