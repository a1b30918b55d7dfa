-- A chance of one event every 10 minutes, mostly taken in the person's working day. 1 in 10 is delivered again half an
-- hour later. The span is in UTC.
CREATE OR REPLACE FUNCTION generate_dev_webhooks(since timestamp, until timestamp)
RETURNS TABLE (delivery_id bigint, kind text, person text, opened_at timestamptz, ts timestamptz) LANGUAGE sql AS $$
  SELECT n, kind, 'dev' || 1 + who,
         CASE WHEN kind <> 'deploy' THEN
           (tick - make_interval(mins => (1 + seeded_int('wait', n, 40)) * (1 + seeded_int('busy', n, 40)))) AT TIME ZONE 'UTC' END,
         tick AT TIME ZONE 'UTC'
  FROM seeded_ticks(since - interval '30 min', until, 600), seeded_int('person', n, 4) AS who,
       LATERAL (VALUES (tick), (tick + interval '30 min')) AS deliveries (arrival),
       LATERAL (SELECT (ARRAY['pull_request_reviewed', 'pull_request_reviewed', 'ticket_closed', 'deploy'])[1 + seeded_int('kind', n, 4)]) AS k (kind)
  WHERE arrival >= since AND arrival < until
    AND (arrival = tick OR seeded_int('again', n, 10) = 0)
    AND (extract(isodow FROM tick) <= 5 AND extract(hour FROM tick) - (ARRAY[2, 4, 8, 14])[1 + who] BETWEEN 0 AND 7
         OR seeded_int('keen', n, 100) < 2 + 3 * who)
  ORDER BY arrival, n
$$;
