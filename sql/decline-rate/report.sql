INSERT INTO card_auths SELECT * FROM generate_card_auths('2026-03-02 09:00', '2026-03-02 12:00');
CALL weir.advance('decline_rate', TIMESTAMP '2026-03-03 00:00:00');

-- Each run of alerts as one incident: within a run, the minute less its rank is constant.
SELECT acquirer, min(window_end) AS first_alert, max(window_end) AS last_alert, round(max(percent_declined), 1) AS worst_percent
FROM (
  SELECT *, window_end - interval '1 minute' * row_number() OVER (PARTITION BY acquirer ORDER BY window_end) AS incident
  FROM decline_rate WHERE alert) AS alerts
GROUP BY acquirer, incident ORDER BY first_alert;
