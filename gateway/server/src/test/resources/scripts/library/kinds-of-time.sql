-- file: rows.csv
-- | 2026-03-02 00:00:01,false
-- | 2026-03-02 00:00:12,true
-- | 2026-03-02 00:00:02,false
-- | 2026-03-02 00:00:12,false
-- | 2026-03-02 00:00:03,false
-- | 2026-03-02 00:00:15,true
-- | 2026-03-02 00:00:04,false
CREATE TABLE ascending (ts TIMESTAMP(3), mobile BOOLEAN, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/rows.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE TABLE bounded (ts TIMESTAMP(3), mobile BOOLEAN, WATERMARK FOR ts AS ts - INTERVAL '5' SECOND)
WITH ('connector' = 'filesystem', 'path' = '${dir}/rows.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE TABLE by_column (ts TIMESTAMP(3), mobile BOOLEAN, WATERMARK FOR ts AS CASE WHEN mobile THEN ts - INTERVAL '1' MINUTE ELSE ts END)
WITH ('connector' = 'filesystem', 'path' = '${dir}/rows.csv', 'format' = 'csv', 'source.replay' = 'true');

-- Each watermark closes the first window at another row.
SELECT * FROM (
  SELECT 'ascending' AS kind, window_start, COUNT(*) AS n
  FROM TUMBLE(TABLE ascending, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end
  UNION ALL SELECT 'bounded', window_start, COUNT(*)
  FROM TUMBLE(TABLE bounded, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end
  UNION ALL SELECT 'by column', window_start, COUNT(*)
  FROM TUMBLE(TABLE by_column, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end)
ORDER BY window_start, kind LIMIT 3;
-- > kind,window_start,n
-- > ascending,2026-03-02 00:00:00,1
-- > bounded,2026-03-02 00:00:00,3
-- > by column,2026-03-02 00:00:00,2

SELECT seconds_behind FROM DISORDER(TABLE ascending, DESCRIPTOR(ts)) WHERE NOT mobile ORDER BY ts;
-- > seconds_behind
-- > 0
-- > 10
-- > 9
-- > 11
-- > 0

-- Ingestion time and processing time: rows count at about the present, and the clock alone closes their windows.
CREATE TABLE s (
  v INT, stored_at TIMESTAMP_LTZ(3) METADATA FROM 'timestamp' VIRTUAL, read_at AS PROCTIME(),
  WATERMARK FOR stored_at AS stored_at - INTERVAL '1' SECOND)
WITH ('scan.watermark.idle-timeout' = '1 s', 'scan.watermark.advance-when-idle' = 'true');
CREATE MATERIALIZED TABLE by_ingestion AS
SELECT window_start, SUM(v) AS total FROM TUMBLE(TABLE s, DESCRIPTOR(stored_at), INTERVAL '1' SECOND) GROUP BY window_start, window_end;
CREATE MATERIALIZED TABLE by_clock AS
SELECT window_start, SUM(v) AS total FROM TUMBLE(TABLE s, DESCRIPTOR(read_at), INTERVAL '1' SECOND) GROUP BY window_start, window_end;
INSERT INTO s VALUES (1), (2), (4);
-- eventually
SELECT (SELECT sum(total) FROM by_ingestion WHERE window_start BETWEEN now() - interval '5 min' AND now()) AS ingested,
       (SELECT sum(total) FROM by_clock WHERE window_start BETWEEN now() - interval '5 min' AND now()) AS processed;
-- > ingested,processed
-- > 7,7
