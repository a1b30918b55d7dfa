-- Card testing: a thief checks a stolen card with a quick run of small payments.
--   ./weir run sql/seeded.sql sql/card-testing/*.sql

DROP MATERIALIZED TABLE IF EXISTS card_testing;
DROP TABLE IF EXISTS card_tries;

CREATE TABLE card_tries (
  card BIGINT, amount DECIMAL(12,2), ts TIMESTAMP(3),
  WATERMARK FOR ts AS ts - INTERVAL '10' SECOND);

-- A card's session ends after 2 quiet minutes. window_end includes that gap, so the span is measured on ts.
CREATE MATERIALIZED TABLE card_testing AS
SELECT window_start, window_end, card, COUNT(*) AS tries, MAX(ts) AS last_try, SUM(amount) AS total
FROM SESSION(TABLE card_tries PARTITION BY card, DESCRIPTOR(ts), INTERVAL '2' MINUTE)
GROUP BY window_start, window_end, card
HAVING COUNT(*) >= 5 AND MAX(ts) < MIN(ts) + INTERVAL '3' MINUTE;
