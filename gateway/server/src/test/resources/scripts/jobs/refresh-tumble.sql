CREATE TABLE s (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t AS SELECT window_start, window_end, k, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;
INSERT INTO s VALUES ('a', '2026-03-02 00:00:01'), ('a', '2026-03-02 00:00:20'), ('a', '2026-03-02 00:00:02'), (NULL, '2026-03-02 00:00:03');
CALL weir.flush('t');
SELECT k, window_start::time AS s, window_end::time AS e, n FROM t ORDER BY 1, 2, 3;
-- > k,s,e,n
-- > a,00:00:00,00:00:10,1
SELECT name, event_time, watermark, data ->> 'k' AS k, reconciled_at FROM weir.late_rows ORDER BY event_time;
-- > name,event_time,watermark,k,reconciled_at
-- > t,2026-03-02 00:00:02,2026-03-02 00:00:20,a,
-- > t,2026-03-02 00:00:03,2026-03-02 00:00:20,,

ALTER MATERIALIZED TABLE t REFRESH;
-- notice: 1 removed, 2 written
ALTER MATERIALIZED TABLE t REFRESH;
-- notice: 0 removed, 0 written
SELECT count(reconciled_at) AS reconciled FROM weir.late_rows;
-- > reconciled
-- > 2

-- The job goes on, and does not undo the refresh.
CALL weir.advance('t', TIMESTAMP '2026-03-02 00:00:30');
SELECT k, window_start::time AS s, window_end::time AS e, n FROM t ORDER BY 1, 2, 3;
-- > k,s,e,n
-- > a,00:00:00,00:00:10,2
-- > a,00:00:20,00:00:30,1
-- > ,00:00:00,00:00:10,1
SELECT state, watermark, final_through, rows_in, rows_too_late FROM weir.status;
-- > state,watermark,final_through,rows_in,rows_too_late
-- > running,2026-03-02 00:00:30,2026-03-02 00:00:30,4,2
