-- One transaction a second from 500 accounts. In each half hour three more accounts are attacked, with 32, 38 and 45
-- transactions 4 s apart. About 15% of all transactions arrive 20 to 35 s late.
CREATE OR REPLACE FUNCTION generate_account_txns(since timestamp, until timestamp)
RETURNS TABLE (account_id bigint, amount numeric, ts timestamp, arrived_at timestamp) LANGUAGE sql AS $$
  WITH ticks AS (SELECT * FROM seeded_ticks(since - interval '35 s', until, 1)),
  txns AS (
    SELECT n, tick, seeded_int('account', n, 500) AS account FROM ticks
    UNION ALL
    SELECT n, tick, account
    FROM ticks, (VALUES (9001, 200, 32), (9002, 710, 38), (9003, 1290, 45)) AS attacks (account, starts, txns)
    WHERE n % 1800 - starts BETWEEN 0 AND 4 * txns - 1 AND (n % 1800 - starts) % 4 = 0)
  SELECT account, (100 + seeded_int('amount' || account, n, 30000)) * 0.01, tick, arrival
  FROM txns, LATERAL (
    SELECT tick + make_interval(secs =>
      CASE WHEN seeded_int('late' || account, n, 100) < 15 THEN 20 + seeded_int('lag', n, 16) ELSE 0 END)) AS a (arrival)
  WHERE arrival >= since AND arrival < until
  ORDER BY arrival, tick, account
$$;
