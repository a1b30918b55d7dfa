-- Two sources: each region's sales per 5 minutes, from tills and the web, shown while a window is still open.
--   ./weir run sql/seeded.sql sql/two-sources/*.sql

DROP MATERIALIZED TABLE IF EXISTS regional_sales;
DROP TABLE IF EXISTS till_sales;
DROP TABLE IF EXISTS web_sales;

CREATE TABLE till_sales (
  region STRING, amount DECIMAL(12,2), ts TIMESTAMP(3),
  WATERMARK FOR ts AS ts - INTERVAL '1' MINUTE);

CREATE TABLE web_sales (
  region STRING, amount DECIMAL(12,2), ts TIMESTAMP(3),
  WATERMARK FOR ts AS ts - INTERVAL '3' MINUTE);

-- The slower source sets the time. If one goes quiet, windows stay open until it counts as idle, and weir.status says so.
CREATE MATERIALIZED TABLE regional_sales WITH ('early-fire' = '1 s', 'allowed-lateness' = '10 min') AS
WITH sales AS (SELECT * FROM till_sales UNION ALL SELECT * FROM web_sales)
SELECT window_start, window_end, region, SUM(amount) AS total, COUNT(*) AS sales
FROM TUMBLE(TABLE sales, DESCRIPTOR(ts), INTERVAL '5' MINUTE)
GROUP BY window_start, window_end, region;
