-- A zone with no daylight saving.
SET 'table.local-time-zone' = 'Asia/Shanghai';
-- file: shanghai.csv
-- | ts
-- | 2026-01-01T09:00:00+08:00
-- | 2026-01-01T10:00:00+08:00
-- | 2026-01-01T11:00:00+08:00
-- | 2026-01-02T01:00:00+08:00
-- | 2026-01-02T09:00:00+08:00
CREATE TABLE shanghai (ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/shanghai.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE shanghai_n AS SELECT window_start, window_end, window_time, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE shanghai, DESCRIPTOR(ts), INTERVAL '1' DAY))
GROUP BY window_start, window_end, window_time;
SELECT window_start, window_time AT TIME ZONE 'UTC' AS utc, n FROM shanghai_n ORDER BY 1;
-- > window_start,utc,n
-- > 2026-01-01 00:00:00,2026-01-01 15:59:59.999,3
-- > 2026-01-02 00:00:00,2026-01-02 15:59:59.999,2

-- A zone on the half hour.
SET 'table.local-time-zone' = 'Asia/Kolkata';
-- file: kolkata.csv
-- | ts
-- | 2026-01-01T10:35:00+05:30
-- | 2026-01-01T10:40:00+05:30
-- | 2026-01-01T10:50:00+05:30
-- | 2026-01-01T11:05:00+05:30
-- | 2026-01-01T11:35:00+05:30
CREATE TABLE kolkata (ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/kolkata.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE kolkata_n AS SELECT window_start, window_end, window_time, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE kolkata, DESCRIPTOR(ts), INTERVAL '1' HOUR))
GROUP BY window_start, window_end, window_time;
SELECT window_start, window_time AT TIME ZONE 'UTC' AS utc, n FROM kolkata_n ORDER BY 1;
-- > window_start,utc,n
-- > 2026-01-01 10:00:00,2026-01-01 05:29:59.999,3
-- > 2026-01-01 11:00:00,2026-01-01 06:29:59.999,2

-- A day of 23 hours.
SET 'table.local-time-zone' = 'Europe/Berlin';
-- file: spring.csv
-- | ts
-- | 2024-03-30T23:30:00Z
-- | 2024-03-31T21:30:00Z
-- | 2024-03-31T22:30:00Z
CREATE TABLE spring (ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/spring.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE spring_n AS SELECT window_start, window_end, window_time, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE spring, DESCRIPTOR(ts), INTERVAL '1' DAY))
GROUP BY window_start, window_end, window_time;
SELECT window_start, window_time AT TIME ZONE 'UTC' AS utc, n FROM spring_n ORDER BY 1;
-- > window_start,utc,n
-- > 2024-03-31 00:00:00,2024-03-31 21:59:59.999,2
-- > 2024-04-01 00:00:00,2024-04-01 21:59:59.999,1

-- The hour that repeats is one window, which closes after its second pass.
SET 'table.local-time-zone' = 'Europe/Berlin';
-- file: autumn.csv
-- | ts
-- | 2024-10-27T00:30:00Z
-- | 2024-10-27T01:30:00Z
-- | 2024-10-27T02:30:00Z
CREATE TABLE autumn (ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/autumn.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE autumn_n AS SELECT window_start, window_end, window_time, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE autumn, DESCRIPTOR(ts), INTERVAL '1' HOUR))
GROUP BY window_start, window_end, window_time;
SELECT window_start, window_time AT TIME ZONE 'UTC' AS utc, n FROM autumn_n ORDER BY 1;
-- > window_start,utc,n
-- > 2024-10-27 02:00:00,2024-10-27 01:59:59.999,2
-- > 2024-10-27 03:00:00,2024-10-27 02:59:59.999,1

-- So is each part of it.
SET 'table.local-time-zone' = 'Europe/Berlin';
-- file: parts.csv
-- | ts
-- | 2024-10-27T00:05:00Z
-- | 2024-10-27T00:50:00Z
-- | 2024-10-27T01:05:00Z
CREATE TABLE parts (ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/parts.csv', 'format' = 'csv', 'source.replay' = 'true');
CREATE MATERIALIZED TABLE parts_n AS SELECT window_start, window_end, window_time, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE parts, DESCRIPTOR(ts), INTERVAL '15' MINUTE))
GROUP BY window_start, window_end, window_time;
SELECT window_start, window_time AT TIME ZONE 'UTC' AS utc, n FROM parts_n ORDER BY 1;
-- > window_start,utc,n
-- > 2024-10-27 02:00:00,2024-10-27 01:14:59.999,2
-- > 2024-10-27 02:45:00,2024-10-27 01:59:59.999,1

SELECT count(*) FROM weir.late_rows;
-- > count
-- > 0
