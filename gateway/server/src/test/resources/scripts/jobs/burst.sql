-- One commit holds several megabytes of new rows, then of updates and deletes, which wait on disk.
CREATE TABLE s (k INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t WITH ('allowed-lateness' = '1 min') FRESHNESS = INTERVAL '1' HOUR AS
SELECT window_start, window_end, k, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end, k HAVING COUNT(*) < 3;
INSERT INTO s SELECT k, '2026-03-02 00:00:01' FROM generate_series(1, 60000) k;
CALL weir.advance('t', TIMESTAMP '2026-03-02 00:00:10');
INSERT INTO s SELECT k, '2026-03-02 00:00:02' FROM generate_series(1, 40000) k;
INSERT INTO s SELECT k, '2026-03-02 00:00:03' FROM generate_series(1, 10000) k;
CALL weir.flush('t');
SELECT n, min(k), max(k), count(*) FROM t GROUP BY n ORDER BY n;
-- > n,min,max,count
-- > 1,40001,60000,20000
-- > 2,10001,40000,30000
