CREATE TABLE s (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t WITH ('allowed-lateness' = '1 min') AS SELECT window_start, window_end, k, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end, k HAVING MOD(COUNT(*), 3) <> 0;
CREATE MATERIALIZED TABLE keys WITH ('allowed-lateness' = '1 min') AS SELECT window_start, k
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;
CREATE MATERIALIZED TABLE single AS SELECT COUNT(*) AS n FROM s HAVING COUNT(*) <> 8;

-- Within one commit, "a" is inserted, updated, deleted and written again.
INSERT INTO s VALUES ('a', '2026-03-02 00:00:01'), (NULL, '2026-03-02 00:00:01'), ('a', '2026-03-02 00:00:20'), ('a', '2026-03-02 00:00:02'), ('a', '2026-03-02 00:00:03'), ('a', '2026-03-02 00:00:04'), (NULL, '2026-03-02 00:00:02');
CALL weir.flush('t');
SELECT k, window_start::time AS s, window_end::time AS e, n FROM t ORDER BY 1, 2, 3;
-- > k,s,e,n
-- > a,00:00:00,00:00:10,4
-- > ,00:00:00,00:00:10,2
CALL weir.flush('single');
SELECT n FROM single;
-- > n
-- > 7

INSERT INTO s VALUES (NULL, '2026-03-02 00:00:03');
CALL weir.flush('t');
SELECT k, window_start::time AS s, window_end::time AS e, n FROM t ORDER BY 1, 2, 3;
-- > k,s,e,n
-- > a,00:00:00,00:00:10,4
SELECT rows_corrected, final_through FROM weir.status WHERE name = 't';
-- > rows_corrected,final_through
-- > 5,2026-03-01 23:59:20
CALL weir.flush('keys');
CALL weir.flush('single');
SELECT (SELECT count(*) FROM keys) AS keys, (SELECT count(*) FROM single) AS single;
-- > keys,single
-- > 2,0
