INSERT INTO account_txns SELECT * FROM generate_account_txns('2026-03-02 09:00', '2026-03-02 09:30');
CALL weir.advance('velocity_alerts', TIMESTAMP '2026-03-02 10:00:00');

-- The same rule over the same rows, by the time at which they arrived.
DROP MATERIALIZED TABLE IF EXISTS velocity_alerts_by_arrival;
DROP TABLE IF EXISTS account_arrivals;
CREATE TABLE account_arrivals (account_id BIGINT, arrived_at TIMESTAMP(3), WATERMARK FOR arrived_at AS arrived_at);
INSERT INTO account_arrivals SELECT account_id, arrived_at FROM account_txns;

CREATE MATERIALIZED TABLE velocity_alerts_by_arrival AS
SELECT window_start, window_end, account_id, COUNT(*) AS txns
FROM HOP(TABLE account_arrivals, DESCRIPTOR(arrived_at), INTERVAL '1' MINUTE, INTERVAL '5' MINUTE)
GROUP BY window_start, window_end, account_id
HAVING COUNT(*) > 20;
CALL weir.advance('velocity_alerts_by_arrival', TIMESTAMP '2026-03-02 10:00:00');

-- What each catches.
SELECT account_id,
       count(by_event.txns) AS alerts_by_event_time,
       count(by_arrival.txns) AS alerts_by_arrival,
       min(by_event.window_end)::time AS first_by_event_time,
       min(by_arrival.window_end)::time AS first_by_arrival,
       count(*) FILTER (WHERE by_event.txns IS DISTINCT FROM by_arrival.txns) AS windows_that_differ
FROM velocity_alerts AS by_event FULL JOIN velocity_alerts_by_arrival AS by_arrival USING (window_start, account_id)
GROUP BY account_id ORDER BY account_id;
