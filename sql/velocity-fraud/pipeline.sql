-- Velocity fraud: more than 20 transactions by one account in 5 minutes, judged by event time and by arrival time.
--   ./weir run sql/seeded.sql sql/velocity-fraud/*.sql
-- kafka/alerts.sql also sends the alerts to a topic.

DROP TABLE IF EXISTS velocity_alerts_topic;
DROP MATERIALIZED TABLE IF EXISTS velocity_alerts;
DROP VIEW IF EXISTS velocity_rule;
DROP TABLE IF EXISTS account_txns;

CREATE TABLE account_txns (
  account_id BIGINT, amount DECIMAL(12,2), ts TIMESTAMP(3), arrived_at TIMESTAMP(3),
  WATERMARK FOR ts AS ts - INTERVAL '30' SECOND);

-- HOP, because a TUMBLE boundary can cut an attack into two halves that both look harmless.
CREATE VIEW velocity_rule AS
SELECT window_start, window_end, account_id, COUNT(*) AS txns, SUM(amount) AS total
FROM HOP(TABLE account_txns, DESCRIPTOR(ts), INTERVAL '1' MINUTE, INTERVAL '5' MINUTE)
GROUP BY window_start, window_end, account_id
HAVING COUNT(*) > 20;

CREATE MATERIALIZED TABLE velocity_alerts WITH ('allowed-lateness' = '1 min') AS SELECT * FROM velocity_rule;
