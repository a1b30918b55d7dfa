-- Sends the velocity alerts to a Kafka topic too, each correction as one more message. Name your broker, then:
--   ./weir run sql/seeded.sql sql/velocity-fraud/*.sql sql/velocity-fraud/kafka/alerts.sql

CREATE TABLE velocity_alerts_topic (
  window_start TIMESTAMP(3), window_end TIMESTAMP(3), account_id BIGINT, txns BIGINT, total DECIMAL(38,2))
WITH ('connector' = 'kafka', 'topic' = 'velocity-alerts', 'format' = 'json',
      'properties.bootstrap.servers' = 'localhost:9092', 'allowed-lateness' = '1 min');

INSERT INTO velocity_alerts_topic SELECT * FROM velocity_rule;
CALL weir.flush('velocity_alerts_topic');
