-- Decline rate: each acquirer's share of declined payments over the last 10 minutes, every minute, alerting above 8%.
--   ./weir run sql/seeded.sql sql/decline-rate/*.sql

DROP MATERIALIZED TABLE IF EXISTS decline_rate;
DROP TABLE IF EXISTS card_auths;

CREATE TABLE card_auths (
  acquirer STRING, declined BOOLEAN, ts TIMESTAMP(3),
  WATERMARK FOR ts AS ts - INTERVAL '10' SECOND);

CREATE MATERIALIZED TABLE decline_rate AS
SELECT window_start, window_end, acquirer,
       ROUND(100.0 * declines / auths, 1) AS percent_declined, auths, declines,
       auths >= 50 AND 100 * declines > 8 * auths AS alert  -- a handful of payments proves nothing
FROM (
  SELECT window_start, window_end, acquirer, COUNT(*) AS auths, COUNT(*) FILTER (WHERE declined) AS declines
  FROM HOP(TABLE card_auths, DESCRIPTOR(ts), INTERVAL '1' MINUTE, INTERVAL '10' MINUTE)
  GROUP BY window_start, window_end, acquirer);
