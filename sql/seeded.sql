-- What the event generators share. It is whole-number arithmetic on a hash, since random() differs between versions of
-- PostgreSQL. An event depends only on its time, so a span gives the same events whether made at once or piece by piece.

-- A number from 0 to choices - 1, fixed by the seed and n.
CREATE OR REPLACE FUNCTION seeded_int(seed text, n bigint, choices int) RETURNS int LANGUAGE sql IMMUTABLE
RETURN ('x' || left(md5(seed || ':' || n::text), 7))::bit(28)::int % choices;

-- Moments so many seconds apart, from since to just before until, numbered from 1970.
CREATE OR REPLACE FUNCTION seeded_ticks(since timestamp, until timestamp, seconds int)
RETURNS TABLE (n bigint, tick timestamp) LANGUAGE sql IMMUTABLE AS $$
  SELECT n, timestamp 'epoch' + make_interval(secs => n * seconds)
  FROM generate_series(ceil(extract(epoch FROM since) / seconds)::bigint,
                       ceil(extract(epoch FROM until) / seconds)::bigint - 1) AS n
$$;
