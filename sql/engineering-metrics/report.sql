INSERT INTO dev_webhooks SELECT * FROM generate_dev_webhooks('2026-02-02', '2026-04-06');
CALL weir.advance('review_time', TIMESTAMP '2026-04-06 00:00:00');
CALL weir.advance('deploy_frequency', TIMESTAMP '2026-04-06 00:00:00');
CALL weir.advance('after_hours_work', TIMESTAMP '2026-04-06 00:00:00');

SELECT window_start::date AS week, reviews, round(median_minutes) AS median_minutes, round(p95_minutes) AS p95_minutes
FROM review_time ORDER BY week;

SELECT window_end::date AS thirty_days_before, round(deploys / 30.0, 1) AS deploys_per_day
FROM deploy_frequency ORDER BY window_end DESC LIMIT 5;

SELECT person, time_zone, round(100.0 * sum(events_after_hours) / sum(events), 1) AS percent_after_hours
FROM after_hours_work JOIN dev_zones USING (person) GROUP BY person, time_zone ORDER BY person;

-- Replaying the history into a second table gives the same rows.
CREATE MATERIALIZED TABLE review_time_replayed AS SELECT * FROM weekly_reviews;
CALL weir.advance('review_time_replayed', TIMESTAMP '2026-04-06 00:00:00');

SELECT count(*) AS weeks, count(*) FILTER (WHERE live IS DISTINCT FROM replayed) AS weeks_that_differ
FROM review_time AS live FULL JOIN review_time_replayed AS replayed USING (window_start);
