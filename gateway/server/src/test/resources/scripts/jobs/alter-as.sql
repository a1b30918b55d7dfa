CREATE TABLE s (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE ROLE reader;
CREATE MATERIALIZED TABLE t AS SELECT window_start, window_end, k, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;
GRANT SELECT ON t TO reader;
CREATE VIEW total AS SELECT sum(n) AS n FROM t;
INSERT INTO s VALUES ('a', '2026-03-02 00:00:01'), ('b', '2026-03-02 00:00:03'), ('a', '2026-03-02 00:00:20'), ('a', '2026-03-02 00:00:02');
CALL weir.flush('t');

-- The table stays, and so does a view over it. The rebuild finds no row late.
ALTER MATERIALIZED TABLE t AS SELECT window_start, window_end, k, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) WHERE k = 'a' GROUP BY window_start, window_end, k;
INSERT INTO s VALUES ('a', '2026-03-02 00:00:30');
CALL weir.flush('t');
SELECT k, window_start::time AS s, window_end::time AS e, n FROM t ORDER BY 1, 2, 3;
-- > k,s,e,n
-- > a,00:00:00,00:00:10,2
-- > a,00:00:20,00:00:30,1

ALTER MATERIALIZED TABLE t AS SELECT k, COUNT(*) AS n FROM s GROUP BY k;
INSERT INTO s VALUES ('b', '2026-03-02 00:00:40');
CALL weir.flush('t');
SELECT k, n, has_table_privilege('reader', 't', 'SELECT') AS granted FROM t ORDER BY k;
-- > k,n,granted
-- > a,4,t
-- > b,2,t
SELECT name, state, rows_in FROM weir.status;
-- > name,state,rows_in
-- > t,running,6
