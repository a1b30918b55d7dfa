-- How late a stream's rows really are, to choose its delay from data. Put your own stream and time column in the view.
--   ./weir run sql/seeded.sql sql/branch-volume/*.sql sql/disorder.sql
-- For a Kafka topic, declare a metadata column for the partition, and add PARTITION BY that column after the table.

CREATE TEMPORARY VIEW arrivals AS
SELECT ts, seconds_behind FROM DISORDER(TABLE branch_txns, DESCRIPTOR(ts));

-- By how many seconds rows trail the latest event time read before them.
SELECT COUNT(*) AS `rows`,
       ROUND(APPROX_PERCENTILE(seconds_behind, 0.5)) AS p50,
       ROUND(APPROX_PERCENTILE(seconds_behind, 0.95)) AS p95,
       ROUND(APPROX_PERCENTILE(seconds_behind, 0.99)) AS p99,
       ROUND(APPROX_PERCENTILE(seconds_behind, 0.999)) AS p999,
       MAX(seconds_behind) AS worst
FROM arrivals;

-- What each delay would cost. A row behind the watermark is too late for OVER, DEDUPLICATE and the count windows. A
-- window misses it only if the watermark has also passed the window's end; 300 s is the window's size.
SELECT delay_seconds,
       ROUND(100e0 * COUNT(*) FILTER (WHERE seconds_behind > delay_seconds) / COUNT(*), 2) AS percent_behind_watermark,
       ROUND(100e0 * COUNT(*) FILTER (WHERE seconds_behind >= delay_seconds + seconds_left) / COUNT(*), 2) AS percent_missed
FROM (SELECT seconds_behind, 300 - MOD(TIMESTAMPDIFF(SECOND, FLOOR(ts TO DAY), ts), 300) AS seconds_left FROM arrivals)
CROSS JOIN UNNEST(ARRAY[0, 10, 30, 60, 120, 300, 900]) AS delays (delay_seconds)
GROUP BY delay_seconds ORDER BY delay_seconds;

DROP TEMPORARY VIEW arrivals;
