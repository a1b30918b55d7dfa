CREATE TABLE bids (id INT, price INT, score DOUBLE, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE VIEW cheapest AS SELECT id, price FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY `id` ORDER BY price) AS place FROM bids) WHERE place = 1;
CREATE MATERIALIZED TABLE total AS SELECT SUM(price) AS total FROM cheapest;
CREATE MATERIALIZED TABLE two AS SELECT price FROM (
  SELECT *, ROW_NUMBER() OVER (ORDER BY price) AS place FROM bids) WHERE place <= 2;
CREATE MATERIALIZED TABLE per_minute AS SELECT window_start, price FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY price) AS place
  FROM TUMBLE(TABLE bids, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) WHERE place <= 2;
CREATE MATERIALIZED TABLE by_score AS SELECT score, COUNT(*) AS n FROM bids GROUP BY score;
INSERT INTO bids VALUES
  (1, 30, 0, '2026-03-02 00:00:01'), (1, 20, 0, '2026-03-02 00:00:02'), (1, 10, '-0', '2026-03-02 00:00:03'),
  (1, NULL, 'NaN', '2026-03-02 00:00:04'), (1, 10, 5, '2026-03-02 00:00:05');

-- A leader that is beaten is withdrawn, and NULL sorts last.
SELECT * FROM cheapest;
-- > id,price
-- > 1,10

CALL weir.flush('total');
SELECT * FROM total;
-- > total
-- > 10

-- Rows that are alike need their rank to tell them apart where they are updated, and no key where they are appended.
CALL weir.flush('two');
SELECT * FROM two ORDER BY weir_rank;
-- > price,weir_rank
-- > 10,1
-- > 10,2

CALL weir.advance('per_minute', '2026-03-03');
SELECT * FROM per_minute;
-- > window_start,price
-- > 2026-03-02 00:00:00,10
-- > 2026-03-02 00:00:00,10

CALL weir.flush('by_score');
SELECT * FROM by_score ORDER BY score;
-- > score,n
-- > 0,3
-- > 5,1
-- > NaN,1

SELECT `score` FROM bids ORDER BY score DESC LIMIT 2;
-- > score
-- > NaN
-- > 5

SELECT `price` FROM bids WHERE price IS NULL OR price > 20 ORDER BY price;
-- > price
-- > 30
-- >

SELECT * FROM (SELECT `price`, RANK() OVER (ORDER BY price) AS place FROM bids) WHERE place <= 2;
-- error: Use ROW_NUMBER()

-- A table has no order, and no column for one.
CREATE MATERIALIZED TABLE unordered AS SELECT id FROM bids WHERE price = 30 ORDER BY score;
CALL weir.flush('unordered');
SELECT * FROM unordered;
-- > id
-- > 1

CREATE MATERIALIZED TABLE lowest AS SELECT id FROM bids ORDER BY price LIMIT 1;
CALL weir.flush('lowest');
SELECT * FROM lowest;
-- > id
-- > 1

CREATE MATERIALIZED TABLE rest AS SELECT id FROM bids ORDER BY price OFFSET 2;
-- error: give a LIMIT

SELECT `id`, SUM(price) OVER (ORDER BY score) FROM bids;
-- error: OVER needs an ascending ORDER BY of one column that is not a FLOAT

-- Rows move through a Top-N that skips its first, and its input is updated.
CREATE MATERIALIZED TABLE runners_up AS SELECT price FROM (
  SELECT *, ROW_NUMBER() OVER (ORDER BY n DESC, price) AS place FROM (SELECT price, COUNT(*) AS n FROM bids GROUP BY price))
WHERE place BETWEEN 2 AND 3;
INSERT INTO bids (price, ts) VALUES (30, '2026-03-04'), (30, '2026-03-04'), (20, '2026-03-04');
CALL weir.flush('runners_up');
SELECT price FROM runners_up ORDER BY weir_rank;
-- > price
-- > 10
-- > 20

-- The NULL of a wider grouping set is not distinct from that of the data, and the widest has a row without any input.
SELECT COUNT(*) AS n FROM (SELECT DISTINCT price FROM (SELECT `price`, COUNT(*) FROM bids GROUP BY ROLLUP (price)));
-- > n
-- > 4

SELECT `price`, COUNT(*) AS n FROM bids WHERE id = 9 GROUP BY ROLLUP (price);
-- > price,n
-- > ,0
