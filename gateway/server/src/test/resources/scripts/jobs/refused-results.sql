CREATE TABLE s (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t AS SELECT window_start, window_end, k, COUNT(*) AS n, REPLACE(MAX(k), '0', CHR(0)) AS nul
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;
DO $$ BEGIN ALTER TABLE t ADD CONSTRAINT fussy CHECK (k <> 'c'); END $$;
INSERT INTO s VALUES ('a', '2026-03-02 00:00:01'), ('0', '2026-03-02 00:00:01'), ('c', '2026-03-02 00:00:01'), ('d', '2026-03-02 00:00:01');
INSERT INTO s SELECT string_agg(md5(i::text), ''), '2026-03-02 00:00:02' FROM generate_series(1, 320) i;
INSERT INTO s VALUES ('a', '2026-03-02 00:00:20');
CALL weir.flush('t');
SELECT k FROM t ORDER BY k;
-- > k
-- > a
-- > d
SELECT substring(reason FROM 'NUL character|fussy') AS why, count(*) AS n FROM weir.rejected_rows GROUP BY 1 ORDER BY n;
-- > why,n
-- > fussy,1
-- > NUL character,2
SELECT state, rows_rejected, rows_written FROM weir.status;
-- > state,rows_rejected,rows_written
-- > running,3,2

-- A job that reads once fails instead, and leaves nothing.
CREATE TABLE plain AS SELECT k, ts FROM s;
CREATE MATERIALIZED TABLE once AS SELECT k, COUNT(*) AS n FROM plain GROUP BY k;
-- error: key (k) takes 10244 bytes
CREATE MATERIALIZED TABLE once AS SELECT TIMESTAMPADD(YEAR, 300000, ts) AS t FROM plain;
-- error: outside the years
SELECT to_regclass('once') AS result, (SELECT count(*) FROM weir.status) AS jobs;
-- > result,jobs
-- > ,1
