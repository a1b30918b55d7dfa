-- Engineering metrics from pull-request, ticket and deploy webhooks: review time, deploy frequency, work after hours.
--   ./weir run sql/seeded.sql sql/engineering-metrics/*.sql

DROP MATERIALIZED TABLE IF EXISTS review_time_replayed;
DROP MATERIALIZED TABLE IF EXISTS review_time;
DROP MATERIALIZED TABLE IF EXISTS deploy_frequency;
DROP MATERIALIZED TABLE IF EXISTS after_hours_work;
DROP VIEW IF EXISTS weekly_reviews;
DROP VIEW IF EXISTS dev_events;
DROP TABLE IF EXISTS dev_webhooks;
DROP TABLE IF EXISTS dev_zones;

CREATE TABLE dev_zones (person text PRIMARY KEY, time_zone text);
INSERT INTO dev_zones VALUES
  ('dev1', 'Asia/Ho_Chi_Minh'), ('dev2', 'Asia/Kolkata'), ('dev3', 'Europe/Berlin'), ('dev4', 'America/New_York');

-- opened_at is when the pull request or the ticket was opened.
CREATE TABLE dev_webhooks (
  delivery_id BIGINT, kind STRING, person STRING, opened_at TIMESTAMP_LTZ(3), ts TIMESTAMP_LTZ(3),
  WATERMARK FOR ts AS ts - INTERVAL '1' HOUR);

-- A redelivered webhook counts once. An id is remembered for a day of event time, so a replay forgets it at the same row.
CREATE VIEW dev_events AS
SELECT *, PROCTIME() AS read_at
FROM DEDUPLICATE(TABLE dev_webhooks PARTITION BY delivery_id, INTERVAL '1' DAY, DESCRIPTOR(ts));

-- Weeks count from 1970-01-01, a Thursday; the offset of 4 days starts them on Monday.
CREATE VIEW weekly_reviews AS
SELECT window_start, window_end,
       APPROX_PERCENTILE(TIMESTAMPDIFF(MINUTE, opened_at, ts), 0.5) AS median_minutes,
       APPROX_PERCENTILE(TIMESTAMPDIFF(MINUTE, opened_at, ts), 0.95) AS p95_minutes,
       COUNT(*) AS reviews
FROM TUMBLE(TABLE dev_events, DESCRIPTOR(rowtime), INTERVAL '7' DAY, INTERVAL '4' DAY)
WHERE kind = 'pull_request_reviewed'
GROUP BY window_start, window_end;

CREATE MATERIALIZED TABLE review_time AS SELECT * FROM weekly_reviews;

CREATE MATERIALIZED TABLE deploy_frequency AS
SELECT window_start, window_end, COUNT(*) AS deploys
FROM HOP(TABLE dev_events, DESCRIPTOR(rowtime), INTERVAL '1' DAY, INTERVAL '30' DAY)
WHERE kind = 'deploy'
GROUP BY window_start, window_end;

CREATE MATERIALIZED TABLE after_hours_work AS
WITH zoned AS (
  SELECT e.person, e.rowtime, AFTER_HOURS(e.ts, z.time_zone) AS off_duty
  FROM dev_events AS e JOIN dev_zones FOR SYSTEM_TIME AS OF e.read_at AS z ON z.person = e.person)
SELECT window_start, window_end, person, COUNT(*) FILTER (WHERE off_duty) AS events_after_hours, COUNT(*) AS events
FROM TUMBLE(TABLE zoned, DESCRIPTOR(rowtime), INTERVAL '7' DAY, INTERVAL '4' DAY)
GROUP BY window_start, window_end, person;
