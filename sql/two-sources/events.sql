-- One sale every 2 s. Each region's prices rise and fall at a pace of its own. 1 in 20 sales is late by up to longest_lag.
CREATE OR REPLACE FUNCTION generate_sales(since timestamp, until timestamp, source text, longest_lag int)
RETURNS TABLE (region text, amount numeric, ts timestamp) LANGUAGE sql AS $$
  SELECT (ARRAY['central', 'coast', 'north', 'south'])[1 + place],
         (1000 + 1500 * place + seeded_int(source, n, 500) + 2 * abs(n % (1400 + 600 * place) - (700 + 300 * place))) * 0.01,
         tick - make_interval(secs => seeded_int('lag', n, CASE seeded_int(source || 'luck', n, 20) WHEN 0 THEN longest_lag ELSE 40 END))
  FROM seeded_ticks(since, until, 2), LATERAL (SELECT n % 4) AS p (place)
  ORDER BY n
$$;

CREATE OR REPLACE FUNCTION generate_till_sales(since timestamp, until timestamp)
RETURNS TABLE (region text, amount numeric, ts timestamp) LANGUAGE sql
AS $$ SELECT * FROM generate_sales(since, until, 'till', 240) $$;

CREATE OR REPLACE FUNCTION generate_web_sales(since timestamp, until timestamp)
RETURNS TABLE (region text, amount numeric, ts timestamp) LANGUAGE sql
AS $$ SELECT * FROM generate_sales(since, until, 'web', 1200) $$;
