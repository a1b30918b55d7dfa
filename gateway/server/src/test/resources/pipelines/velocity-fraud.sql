CREATE VIEW expected_velocity_alerts AS
SELECT start, start + '5 min' AS finish, account_id, count(*), sum(amount)
FROM account_txns, generate_series(date_trunc('minute', ts) - interval '4 min', ts, '1 min') AS start
GROUP BY start, account_id HAVING count(*) > 20;

CREATE VIEW expected_velocity_alerts_by_arrival AS
SELECT start, start + '5 min' AS finish, account_id, count(*)
FROM account_txns, generate_series(date_trunc('minute', arrived_at) - interval '4 min', arrived_at, '1 min') AS start
GROUP BY start, account_id HAVING count(*) > 20;
