CREATE TABLE s (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t FRESHNESS = INTERVAL '1' HOUR AS SELECT window_start, window_end, k, COUNT(*) AS n
FROM TABLE(CUMULATE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '30' SECOND)) GROUP BY window_start, window_end, k;
CALL weir.flush('t');
SELECT waiting_for FROM weir.status;
-- > waiting_for
-- > No rows have arrived yet.
INSERT INTO s VALUES ('a', '2026-03-02 00:00:01'), ('a', '2026-03-02 00:00:12');
CALL weir.flush('t');
SELECT waiting_for LIKE '%closes when the watermark reaches 2026-03-02 00:00:20%' AS explained FROM weir.status;
-- > explained
-- > t

ALTER MATERIALIZED TABLE t SUSPEND;
INSERT INTO s VALUES ('a', '2026-03-02 00:00:02'), ('a', '2026-03-02 00:00:30');
CALL weir.flush('t');
-- error: t is suspended
SELECT state, rows_in FROM weir.status;
-- > state,rows_in
-- > suspended,2

SET 'parallelism.default' = '3';
ALTER MATERIALIZED TABLE t RESUME;
CALL weir.flush('t');
SELECT k, window_start::time AS s, window_end::time AS e, n FROM t ORDER BY 1, 2, 3;
-- > k,s,e,n
-- > a,00:00:00,00:00:10,1
-- > a,00:00:00,00:00:20,3
-- > a,00:00:00,00:00:30,3
SELECT state, rows_in, rows_too_late FROM weir.status;
-- > state,rows_in,rows_too_late
-- > running,4,1

DROP TABLE s;
-- error: t
DROP MATERIALIZED TABLE t;
SELECT to_regclass('t') AS result, (SELECT count(*) FROM weir.status) AS jobs, (SELECT count(*) FROM weir.late_rows) AS late;
-- > result,jobs,late
-- > ,0,0
