-- One authorization a second, of which 2% are declined. From 20 to 26 minutes past each hour, one acquirer declines 30%.
CREATE OR REPLACE FUNCTION generate_card_auths(since timestamp, until timestamp)
RETURNS TABLE (acquirer text, declined boolean, ts timestamp) LANGUAGE sql AS $$
  SELECT (ARRAY['east', 'north', 'south'])[1 + route],
         seeded_int('declined', n, 100) < CASE WHEN route = n / 3600 % 3 AND n / 60 % 60 BETWEEN 20 AND 25 THEN 30 ELSE 2 END,
         tick - make_interval(secs => seeded_int('lag', n, 8))
  FROM seeded_ticks(since, until, 1), seeded_int('acquirer', n, 3) AS route
  ORDER BY n
$$;
