-- Payments and settlements: those of each hour that don't pair up, with the shop's name from an ordinary table.
--   ./weir run sql/seeded.sql sql/settlements/*.sql

DROP MATERIALIZED TABLE IF EXISTS unmatched_payments;
DROP TABLE IF EXISTS shop_payments;
DROP TABLE IF EXISTS shop_settlements;
DROP TABLE IF EXISTS shop_names;

CREATE TABLE shop_names (shop_id int PRIMARY KEY, shop text);
INSERT INTO shop_names VALUES (1, 'Corner Bakery'), (2, 'River Books'), (3, 'Night Market'), (4, 'Lotus Cafe');

CREATE TABLE shop_payments (
  payment_id BIGINT, shop_id INT, amount DECIMAL(12,2), paid_at TIMESTAMP(3), read_at AS PROCTIME(),
  WATERMARK FOR paid_at AS paid_at - INTERVAL '10' SECOND);

-- A settlement carries the time of its payment, which puts both in one window. The delay is how long the bank may take.
CREATE TABLE shop_settlements (
  payment_id BIGINT, amount DECIMAL(12,2), paid_at TIMESTAMP(3),
  WATERMARK FOR paid_at AS paid_at - INTERVAL '10' MINUTE);

CREATE MATERIALIZED TABLE unmatched_payments AS
WITH named AS (
  SELECT p.payment_id, p.amount, p.paid_at, n.shop
  FROM shop_payments AS p LEFT JOIN shop_names FOR SYSTEM_TIME AS OF p.read_at AS n ON n.shop_id = p.shop_id)
SELECT COALESCE(p.window_start, s.window_start) AS window_start, COALESCE(p.window_end, s.window_end) AS window_end,
       COALESCE(p.payment_id, s.payment_id) AS payment_id, p.shop, p.amount AS paid, s.amount AS settled
FROM (SELECT * FROM TUMBLE(TABLE named, DESCRIPTOR(paid_at), INTERVAL '1' HOUR)) AS p
FULL JOIN (SELECT * FROM TUMBLE(TABLE shop_settlements, DESCRIPTOR(paid_at), INTERVAL '1' HOUR)) AS s
  ON p.window_start = s.window_start AND p.window_end = s.window_end AND p.payment_id = s.payment_id
WHERE p.amount IS DISTINCT FROM s.amount;
