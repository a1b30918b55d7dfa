CREATE TABLE rates (currency STRING, rate INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '10' MINUTE);
CREATE TABLE orders (id INT, currency STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE VIEW versions AS SELECT `currency`, rate, ts FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY currency ORDER BY ts DESC) AS place FROM rates) WHERE place = 1;
CREATE MATERIALIZED TABLE priced AS
SELECT o.id, r.rate FROM orders o LEFT JOIN versions FOR SYSTEM_TIME AS OF o.ts AS r ON o.currency = r.currency;

-- The last rate comes after a later one, and is on time.
INSERT INTO rates VALUES
  ('eur', 7, '2026-03-02 07:00'), (NULL, 1, '2026-03-02 07:00'), ('eur', 8, '2026-03-02 08:00'),
  ('eur', 9, '2026-03-02 09:00'), ('eur', 85, '2026-03-02 08:55');
INSERT INTO orders VALUES (1, 'eur', '2026-03-02 08:30'), (2, NULL, '2026-03-02 08:31'), (3, 'eur', '2026-03-02 08:57');
CALL weir.flush('priced');

-- A late order is listed. So is a late rate, which earlier orders have missed, and later ones still get it.
INSERT INTO rates VALUES ('usd', 3, '2026-03-02 06:00');
INSERT INTO orders VALUES (4, 'eur', '2026-03-02 07:30'), (5, 'usd', '2026-03-02 09:30');
CALL weir.advance('priced', '2026-03-03');
SELECT * FROM priced ORDER BY id;
-- > id,rate
-- > 1,8
-- > 2,
-- > 3,85
-- > 5,3

SELECT source, event_time::time FROM weir.late_rows ORDER BY source;
-- > source,event_time
-- > orders,07:30:00
-- > rates,06:00:00
