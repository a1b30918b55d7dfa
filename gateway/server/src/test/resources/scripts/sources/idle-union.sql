-- A stream that has gone idle lets the other move time, and its rows that are then too late are kept whole.
CREATE TABLE busy (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE TABLE quiet (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('scan.watermark.idle-timeout' = '500 ms');
CREATE MATERIALIZED TABLE t AS
WITH together AS (SELECT ts FROM busy UNION ALL SELECT ts FROM quiet)
SELECT window_start, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE together, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end;
INSERT INTO busy VALUES ('a', '2026-03-02 00:00:01'), ('b', '2026-03-02 00:00:30');
-- eventually
SELECT * FROM t;
-- > window_start,n
-- > 2026-03-02 00:00:00,1
INSERT INTO quiet VALUES ('back', '2026-03-02 00:00:02');
CALL weir.flush('t');
SELECT source, data ->> 'k' AS k FROM weir.late_rows;
-- > source,k
-- > quiet,back
