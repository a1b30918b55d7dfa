DROP MATERIALIZED TABLE IF EXISTS payments_5m;
DROP TABLE IF EXISTS branch_payments;

CREATE TABLE branch_payments (ts TIMESTAMP(3), branch STRING, amount DECIMAL(12,2),
  WATERMARK FOR ts AS ts - INTERVAL '30' SECOND)
WITH ('connector' = 'filesystem', 'path' = 'examples/payments.csv', 'format' = 'csv', 'source.replay' = 'true');

CREATE MATERIALIZED TABLE payments_5m WITH ('allowed-lateness' = '1 min') AS
SELECT window_start, branch, COUNT(*) AS n, SUM(amount) AS total
FROM TABLE(TUMBLE(TABLE branch_payments, DESCRIPTOR(ts), INTERVAL '5' MINUTE))
GROUP BY window_start, window_end, branch;

SELECT * FROM payments_5m ORDER BY window_start, branch;
SELECT event_time, watermark, data ->> 'amount' AS amount FROM weir.late_rows WHERE name = 'payments_5m';
