CREATE TABLE s (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t WITH ('reconcile-every' = 'often') AS SELECT window_start, window_end, k, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;
-- error: 'reconcile-every' must be a duration
CREATE MATERIALIZED TABLE t WITH ('reconcile-every' = '1 h') AS SELECT k, COUNT(*) AS n FROM s GROUP BY k;
-- error: has no event-time windows
CREATE MATERIALIZED TABLE t WITH ('reconcile-every' = '1 h', 'panes' = 'accumulating') AS SELECT window_start, window_end, k, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;
-- error: REFRESH
CREATE MATERIALIZED TABLE t WITH ('reconcile-every' = '1 s') AS SELECT window_start, window_end, k, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;
INSERT INTO s VALUES ('a', '2026-03-02 00:00:01'), ('a', '2026-03-02 00:00:20'), ('a', '2026-03-02 00:00:02');
-- eventually
SELECT k, window_start::time AS s, window_end::time AS e, n FROM t ORDER BY 1, 2, 3;
-- > k,s,e,n
-- > a,00:00:00,00:00:10,2
