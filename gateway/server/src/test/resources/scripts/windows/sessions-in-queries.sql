CREATE TABLE s (k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '2' MINUTE);
CREATE VIEW sessions AS SELECT * FROM SESSION(TABLE s PARTITION BY k, DESCRIPTOR(ts), INTERVAL '10' SECOND);
CREATE MATERIALIZED TABLE busiest AS SELECT window_start, window_end, k FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY n DESC) AS place
  FROM (SELECT window_start, window_end, k, COUNT(*) AS n FROM sessions GROUP BY window_start, window_end, k))
WHERE place = 1;
INSERT INTO s VALUES
  ('a', 1, '2026-03-02 00:00:00'), ('b', 1, '2026-03-02 00:00:00'), ('b', 1, '2026-03-02 00:00:05'),
  ('c', 1, '2026-03-02 00:01:00'), ('c', 1, '2026-03-02 00:01:05'), ('d', 1, '2026-03-02 00:01:05');

-- Sessions that share a start, or an end, are still different windows.
CALL weir.advance('busiest', '2026-03-03');
SELECT window_start::time, window_end::time, k FROM busiest ORDER BY k;
-- > window_start,window_end,k
-- > 00:00:00,00:00:10,a
-- > 00:00:00,00:00:15,b
-- > 00:01:00,00:01:15,c
-- > 00:01:05,00:01:15,d

DROP MATERIALIZED TABLE busiest;
DELETE FROM s;
INSERT INTO s VALUES
  ('a', 1, '2026-03-02 00:00:00'), ('a', 0, '2026-03-02 00:00:08'), ('a', 1, '2026-03-02 00:00:16'), ('b', 2, '2026-03-02 00:00:20');

-- Sessions are made before grouping sets and filters see their rows.
SELECT window_start, window_end, k, COUNT(*) AS n FROM sessions
GROUP BY window_start, window_end, ROLLUP (k) ORDER BY window_start, k;
-- > window_start,window_end,k,n
-- > 2026-03-02 00:00:00,2026-03-02 00:00:26,a,3
-- > 2026-03-02 00:00:00,2026-03-02 00:00:26,,3
-- > 2026-03-02 00:00:20,2026-03-02 00:00:30,b,1
-- > 2026-03-02 00:00:20,2026-03-02 00:00:30,,1

SELECT window_start, window_end, COUNT(*) AS n FROM sessions WHERE v = 1 GROUP BY window_start, window_end, k;
-- > window_start,window_end,n
-- > 2026-03-02 00:00:00,2026-03-02 00:00:26,2

-- A gap is elapsed time, when the clock skips an hour and when it repeats one.
SET 'table.local-time-zone' = 'America/Chicago';
SET TIME ZONE 'UTC';
CREATE TABLE z (ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE visits WITH ('allowed-lateness' = '1 min') AS
SELECT window_start, window_end, COUNT(*) AS n FROM SESSION(TABLE z, DESCRIPTOR(ts), INTERVAL '10' MINUTE)
GROUP BY window_start, window_end;
INSERT INTO z VALUES ('2025-11-02 06:30Z'), ('2025-11-02 07:30Z'), ('2026-03-08 07:58Z'), ('2026-03-08 08:01Z');
CALL weir.advance('visits', '2026-04-01');
ALTER MATERIALIZED TABLE visits REFRESH;
SELECT * FROM visits ORDER BY session_start;
-- > window_start,window_end,n,session_start
-- > 2025-11-02 01:30:00,2025-11-02 01:40:00,1,2025-11-02 06:30:00+00
-- > 2025-11-02 01:30:00,2025-11-02 01:40:00,1,2025-11-02 07:30:00+00
-- > 2026-03-08 01:58:00,2026-03-08 03:11:00,2,2026-03-08 07:58:00+00

SELECT window_start, window_end FROM SESSION(TABLE z, DESCRIPTOR(ts), INTERVAL '10' MINUTE) ORDER BY ts;
-- > window_start,window_end
-- > 2025-11-02 01:30:00,2025-11-02 01:40:00
-- > 2025-11-02 01:30:00,2025-11-02 01:40:00
-- > 2026-03-08 01:58:00,2026-03-08 03:11:00
-- > 2026-03-08 01:58:00,2026-03-08 03:11:00

-- Sessions that are never corrected are only appended, so their table needs no more columns.
CREATE MATERIALIZED TABLE appended AS
SELECT window_start, COUNT(*) AS n, window_end FROM SESSION(TABLE z, DESCRIPTOR(ts), INTERVAL '10' MINUTE)
GROUP BY window_start, window_end;
CALL weir.advance('appended', '2026-04-01');
ALTER MATERIALIZED TABLE appended REFRESH;
ALTER MATERIALIZED TABLE appended AS
SELECT window_start, COUNT(*) + 1 AS n, window_end FROM SESSION(TABLE z, DESCRIPTOR(ts), INTERVAL '10' MINUTE)
GROUP BY window_start, window_end;
CALL weir.advance('appended', '2026-04-01');
SELECT * FROM appended ORDER BY window_start;
-- > window_start,n,window_end
-- > 2025-11-02 01:30:00,2,2025-11-02 01:40:00
-- > 2025-11-02 01:30:00,2,2025-11-02 01:40:00
-- > 2026-03-08 01:58:00,3,2026-03-08 03:11:00

SELECT indexdef FROM pg_indexes WHERE tablename = 'appended';
-- > indexdef
-- > CREATE INDEX appended_key ON public.appended USING btree (window_start) NULLS NOT DISTINCT
