-- One sale every 20 s, among 8 merchants. The span is in UTC.
CREATE OR REPLACE FUNCTION generate_merchant_sales(since timestamp, until timestamp)
RETURNS TABLE (merchant text, amount numeric, ts timestamptz) LANGUAGE sql AS $$
  SELECT (ARRAY['bakery', 'books', 'cafe', 'cinema', 'florist', 'grocer', 'pharmacy', 'taxi'])[1 + seeded_int('merchant', n, 8)],
         (100 + seeded_int('amount', n, 20000)) * 0.01,
         (tick - make_interval(secs => seeded_int('lag', n, 50))) AT TIME ZONE 'UTC'
  FROM seeded_ticks(since, until, 20)
  ORDER BY n
$$;
