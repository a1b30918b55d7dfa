-- file: rows.csv
-- | a,2026-03-02 00:00:01
-- | a,2026-03-02 00:00:20
-- | a,never
-- | a,2026-03-02 00:00:02
CREATE TABLE s (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH (
  'connector' = 'filesystem', 'path' = '${dir}/rows.csv', 'format' = 'csv', 'source.replay' = 'true',
  'csv.ignore-parse-errors' = 'true');
CREATE MATERIALIZED TABLE t AS SELECT window_start, window_end, k, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;
-- notice: t: 4 rows read, 1 too late, 1 rejected, 2 written.
CREATE VIEW total AS SELECT sum(n) AS n FROM t;
ALTER MATERIALIZED TABLE t REFRESH;
SELECT n FROM total;
-- > n
-- > 3
SELECT state, rows_in, rows_too_late, rows_rejected, (SELECT count(reconciled_at) FROM weir.late_rows) AS reconciled,
  (SELECT count(*) FROM weir.rejected_rows) AS rejected FROM weir.status;
-- > state,rows_in,rows_too_late,rows_rejected,reconciled,rejected
-- > finished,4,1,1,1,1
ALTER MATERIALIZED TABLE t SUSPEND;
-- error: has read all its input
DROP VIEW total;
