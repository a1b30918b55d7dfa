-- file: rows.csv
-- | b,2026-03-02 00:00:01
-- | B,2026-03-02 00:00:01
-- | a,2026-03-02 00:00:20
-- | a,2026-03-02 00:00:02
CREATE TABLE s (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH (
  'connector' = 'filesystem', 'path' = '${dir}/rows.csv', 'format' = 'csv', 'source.replay' = 'true');
SELECT k FROM s ORDER BY k DESC, ts LIMIT 3 OFFSET 1;
-- > k
-- > a
-- > a
-- > B
SELECT k, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end, k ORDER BY k;
-- > k,n
-- > B,1
-- > a,1
-- > b,1
-- notice: 4 rows read, 1 too late
SELECT DISTINCT event_time FROM weir.late_rows WHERE name LIKE 'query %' AND source = 's';
-- > event_time
-- > 2026-03-02 00:00:02
-- eventually
SELECT count(*) AS scratch FROM pg_tables WHERE schemaname = 'weir_work';
-- > scratch
-- > 0
