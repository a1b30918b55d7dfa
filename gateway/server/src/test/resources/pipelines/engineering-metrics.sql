CREATE VIEW once AS
SELECT DISTINCT delivery_id, kind, person, ts, ts AT TIME ZONE 'UTC' AS utc, date_trunc('week', ts AT TIME ZONE 'UTC') AS week,
       extract(epoch FROM ts - opened_at) / 60 AS minutes
FROM dev_webhooks;

-- Rounded, since one machine may fuse a multiplication and an addition where another does not.
CREATE VIEW reviews AS
SELECT window_start, window_end, median_minutes::numeric(12,6), p95_minutes::numeric(12,6), reviews FROM review_time;

CREATE VIEW expected_reviews AS
SELECT week, week + '7 days' AS finish, (percentile_cont(0.5) WITHIN GROUP (ORDER BY minutes))::numeric(12,6) AS median,
       (percentile_cont(0.95) WITHIN GROUP (ORDER BY minutes))::numeric(12,6) AS p95, count(*)
FROM once WHERE kind = 'pull_request_reviewed' GROUP BY week;

CREATE VIEW expected_review_time_replayed AS TABLE review_time;

CREATE VIEW expected_deploy_frequency AS
SELECT start, start + '30 days' AS finish, count(*)
FROM once, generate_series(date_trunc('day', utc) - interval '29 days', utc, '1 day') AS start
WHERE kind = 'deploy' AND start + '30 days' <= '2026-04-06' GROUP BY start;

CREATE VIEW expected_after_hours_work AS
SELECT week, week + '7 days' AS finish, person,
       count(*) FILTER (WHERE extract(isodow FROM here) > 5 OR extract(hour FROM here) NOT BETWEEN 9 AND 17) AS late, count(*)
FROM once JOIN dev_zones USING (person), timezone(time_zone, ts) AS here
GROUP BY week, person;
