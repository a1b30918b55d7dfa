-- Running totals: each merchant's sales so far in the business day, every hour, and the three that lead.
--   ./weir run sql/seeded.sql sql/running-totals/*.sql

DROP MATERIALIZED TABLE IF EXISTS top_merchants;
DROP MATERIALIZED TABLE IF EXISTS running_totals;
DROP VIEW IF EXISTS sales_so_far;
DROP TABLE IF EXISTS merchant_sales;

-- A table keeps the zone that was set when it was created.
SET 'table.local-time-zone' = 'Asia/Ho_Chi_Minh';

CREATE TABLE merchant_sales (
  merchant STRING, amount DECIMAL(12,2), ts TIMESTAMP_LTZ(3),
  WATERMARK FOR ts AS ts - INTERVAL '1' MINUTE);

-- The last argument starts the business day at 06:00.
CREATE VIEW sales_so_far AS
SELECT window_start, window_end, merchant, SUM(amount) AS total
FROM CUMULATE(TABLE merchant_sales, DESCRIPTOR(ts), INTERVAL '1' HOUR, INTERVAL '1' DAY, INTERVAL '6' HOUR)
GROUP BY window_start, window_end, merchant;

CREATE MATERIALIZED TABLE running_totals AS SELECT * FROM sales_so_far;

CREATE MATERIALIZED TABLE top_merchants AS
SELECT * FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY total DESC, merchant) AS place
  FROM sales_so_far)
WHERE place <= 3;

RESET 'table.local-time-zone';
