CREATE VIEW decline_counts AS
SELECT window_start, window_end, acquirer, round(percent_declined, 1), auths, declines, alert FROM decline_rate;

CREATE VIEW expected_decline_counts AS
SELECT start, start + '10 min' AS finish, acquirer, round(100 * avg(declined::int), 1), count(*), sum(declined::int),
       count(*) >= 50 AND avg(declined::int) > 0.08 AS alert
FROM card_auths, generate_series(date_trunc('minute', ts) - interval '9 min', ts, '1 min') AS start
GROUP BY start, acquirer;
