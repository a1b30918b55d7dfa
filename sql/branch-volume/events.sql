-- The transactions that arrive in a span, in order of arrival: one every 2 s. Most take a few seconds, 4% take up to
-- 2 minutes, and 1% come from a terminal that was offline for up to 15.
CREATE OR REPLACE FUNCTION generate_branch_txns(since timestamp, until timestamp)
RETURNS TABLE (branch text, amount numeric, ts timestamp) LANGUAGE sql AS $$
  SELECT (ARRAY['DN01', 'HCM1', 'HCM2', 'HN01', 'HN02'])[1 + seeded_int('branch', n, 5)],
         (100 + seeded_int('amount', n, 50000)) * 0.01,
         tick - make_interval(secs => seeded_int('lag', n, CASE WHEN luck < 1 THEN 900 WHEN luck < 5 THEN 120 ELSE 5 END))
  FROM seeded_ticks(since, until, 2), seeded_int('luck', n, 100) AS luck
  ORDER BY n
$$;
