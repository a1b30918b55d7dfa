-- One payment every 2 s from 2,000 cards. Every 10 minutes another card makes a run of 3 to 9 small ones, 10 to 50 s
-- apart, so some runs are too short or too slow to be flagged.
CREATE OR REPLACE FUNCTION generate_card_tries(since timestamp, until timestamp)
RETURNS TABLE (card bigint, amount numeric, ts timestamp) LANGUAGE sql AS $$
  SELECT card, cents * 0.01, tick - make_interval(secs => seeded_int('lag', n, 8))
  FROM (
    SELECT n, tick, seeded_int('card', n, 2000) AS card, 500 + seeded_int('amount', n, 20000) AS cents
    FROM seeded_ticks(since, until, 2)
    UNION ALL
    SELECT n, tick, 9000 + n / 600 % 1000, 1 + seeded_int('amount', n, 199)
    FROM seeded_ticks(since, until, 1), LATERAL (SELECT 10 + 10 * seeded_int('pace', n / 600, 5) AS pace) AS run
    WHERE n % 600 % pace = 0 AND n % 600 / pace < 3 + seeded_int('tries', n / 600, 7)) AS tries
  ORDER BY tick, card
$$;
