-- file: rows.csv
-- | 2026-03-02T20:00:00Z
CREATE TEMPORARY TABLE moments (ts TIMESTAMP_LTZ(3), source STRING METADATA FROM 'file.name' VIRTUAL, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/rows.csv');
CREATE TEMPORARY VIEW daily AS
SELECT window_start, source FROM TABLE(TUMBLE(TABLE moments, DESCRIPTOR(ts), INTERVAL '1' DAY)) GROUP BY window_start, window_end, source;

SET;
-- > key,value
-- > table.local-time-zone,UTC
SELECT * FROM daily;
-- > window_start,source
-- > 2026-03-02 00:00:00,rows.csv
SET 'table.local-time-zone' = 'Asia/Tokyo';
SET 'execution.runtime-mode' = 'batch';
SELECT window_start FROM daily;
-- > window_start
-- > 2026-03-03 00:00:00
RESET;
SET 's3.secret-key' = 'hunter2';
SET;
-- > key,value
-- > s3.secret-key,******
-- > table.local-time-zone,UTC

CREATE VIEW kept AS SELECT * FROM daily;
-- error: "daily" is temporary, and the view outlives the session.
DROP TEMPORARY VIEW daily;
SELECT * FROM daily;
-- error: does not exist

CREATE SCHEMA elsewhere;
SET search_path = elsewhere;
CREATE TABLE here (ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
SELECT count(*) AS n FROM elsewhere.here;
-- > n
-- > 0
