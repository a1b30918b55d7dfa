-- One payment every 5 s. 1 in 200 is missing here, though the bank settles it.
CREATE OR REPLACE FUNCTION generate_shop_payments(since timestamp, until timestamp)
RETURNS TABLE (payment_id bigint, shop_id int, amount numeric, paid_at timestamp) LANGUAGE sql AS $$
  SELECT n, 1 + seeded_int('shop', n, 4), (500 + seeded_int('amount', n, 20000)) * 0.01, tick
  FROM seeded_ticks(since, until, 5)
  WHERE seeded_int('fault', n, 200) <> 0
  ORDER BY n
$$;

-- The settlements of those payments, shuffled by up to 5 minutes. 2 in 200 never come, and 1 is short by a fee.
CREATE OR REPLACE FUNCTION generate_shop_settlements(since timestamp, until timestamp)
RETURNS TABLE (payment_id bigint, amount numeric, paid_at timestamp) LANGUAGE sql AS $$
  SELECT n, (500 + seeded_int('amount', n, 20000) - CASE fault WHEN 3 THEN 150 ELSE 0 END) * 0.01, tick
  FROM seeded_ticks(since, until, 5), seeded_int('fault', n, 200) AS fault
  WHERE fault NOT IN (1, 2)
  ORDER BY n + seeded_int('lag', n, 60), n
$$;
