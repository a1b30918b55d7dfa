CREATE TABLE s (k STRING, ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t AS SELECT window_start, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end;
INSERT INTO s VALUES ('a', now() - interval '3 min'), ('b', now() + interval '1 day'), ('c', now() - interval '2 min');
CALL weir.flush('t');
SELECT (SELECT sum(n) FROM t) AS closed, rows_too_late, rows_rejected FROM weir.status WHERE name = 't';
-- > closed,rows_too_late,rows_rejected
-- > 1,0,1
SELECT raw::jsonb ->> 'k' AS k, reason LIKE '%scan.watermark.max-future%' AS explained FROM weir.rejected_rows WHERE name = 't';
-- > k,explained
-- > b,t

-- One row, then silence: time stands, unless the clock may move it.
CREATE TABLE stands (ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('scan.watermark.idle-timeout' = '500 ms');
CREATE TABLE moves (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('scan.watermark.idle-timeout' = '500 ms', 'scan.watermark.advance-when-idle' = 'true');
CREATE MATERIALIZED TABLE stood AS SELECT window_start, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE stands, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end;
CREATE MATERIALIZED TABLE moved AS SELECT window_start, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE moves, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end;
INSERT INTO stands VALUES ('2026-03-02 00:00:09');
INSERT INTO moves VALUES ('2026-03-02 00:00:09');
-- eventually
SELECT * FROM moved;
-- > window_start,n
-- > 2026-03-02 00:00:00,1
-- eventually
SELECT p.idle, s.watermark, s.waiting_for LIKE '%2026-03-02 00:00:10%' AS explained, (SELECT count(*) FROM stood) AS results
FROM weir.status s JOIN weir.partitions p USING (name) WHERE name = 'stood';
-- > idle,watermark,explained,results
-- > t,2026-03-02 00:00:09,t,0
