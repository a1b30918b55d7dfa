CREATE VIEW expected_card_testing AS
WITH marked AS (
  SELECT card, amount, ts, coalesce(ts - lag(ts) OVER (PARTITION BY card ORDER BY ts) > '2 min', true) AS opens FROM card_tries),
numbered AS (
  SELECT *, count(*) FILTER (WHERE opens) OVER (PARTITION BY card ORDER BY ts) AS visit FROM marked)
SELECT min(ts), max(ts) + '2 min' AS finish, card, count(*), max(ts), sum(amount)
FROM numbered GROUP BY card, visit HAVING count(*) >= 5 AND max(ts) - min(ts) < '3 min';
