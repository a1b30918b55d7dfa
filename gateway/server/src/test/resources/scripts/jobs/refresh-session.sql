CREATE TABLE s (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t AS SELECT window_start, window_end, k, COUNT(*) AS n
FROM TABLE(SESSION(TABLE s PARTITION BY k, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;

-- The late row joins a final session to one that is still kept, so both wait.
INSERT INTO s VALUES ('a', '2026-03-02 00:00:00'), ('a', '2026-03-02 00:00:18'), ('a', '2026-03-02 00:00:09');
ALTER MATERIALIZED TABLE t REFRESH;
SELECT k, window_start::time AS s, window_end::time AS e, n FROM t ORDER BY 1, 2, 3;
-- > k,s,e,n
-- > a,00:00:00,00:00:10,1
SELECT reconciled_at IS NOT NULL AS reconciled FROM weir.late_rows;
-- > reconciled
-- > f
INSERT INTO s VALUES ('a', '2026-03-02 00:01:40');
ALTER MATERIALIZED TABLE t REFRESH;
SELECT k, window_start::time AS s, window_end::time AS e, n FROM t ORDER BY 1, 2, 3;
-- > k,s,e,n
-- > a,00:00:00,00:00:28,3
SELECT reconciled_at IS NOT NULL AS reconciled FROM weir.late_rows;
-- > reconciled
-- > t

-- The late row at 105 lengthens a session to 115, and the job would still start another at 112.
INSERT INTO s VALUES ('b', '2026-03-02 00:02:00'), ('a', '2026-03-02 00:01:45');
ALTER MATERIALIZED TABLE t REFRESH;
INSERT INTO s VALUES ('a', '2026-03-02 00:01:52'), ('b', '2026-03-02 00:02:05');
CALL weir.flush('t');
SELECT k, window_start::time AS s, window_end::time AS e, n FROM t ORDER BY 1, 2, 3;
-- > k,s,e,n
-- > a,00:00:00,00:00:28,3
-- > a,00:01:40,00:01:50,1
-- > a,00:01:52,00:02:02,1
INSERT INTO s VALUES ('b', '2026-03-02 00:03:20');
ALTER MATERIALIZED TABLE t REFRESH;
SELECT k, window_start::time AS s, window_end::time AS e, n FROM t ORDER BY 1, 2, 3;
-- > k,s,e,n
-- > a,00:00:00,00:00:28,3
-- > a,00:01:40,00:02:02,3
-- > b,00:02:00,00:02:15,2
