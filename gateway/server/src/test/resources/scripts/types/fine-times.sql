-- Digits beyond a column's are cut off, in a stored stream as in a file, so no row is rounded into the next window.
-- file: times.csv
-- | 1969-12-31 23:59:59.9996,1969-12-31 23:59:59.6Z
-- | 2026-03-02 23:59:59.9996,2026-03-02 23:59:59.6Z
CREATE TABLE f (ts TIMESTAMP(3), whole TIMESTAMP_LTZ(0), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/times.csv');
CREATE TABLE s (ts TIMESTAMP(3), whole TIMESTAMP_LTZ(0), list ARRAY<TIMESTAMP(1)>, WATERMARK FOR ts AS ts);
INSERT INTO s VALUES ('1969-12-31 23:59:59.9996', '1969-12-31 23:59:59.6Z', '{1969-12-31 23:59:59.96}'),
  ('2026-03-02 23:59:59.9996', '2026-03-02 23:59:59.6Z', '{2026-03-02 23:59:59.96}');
SET TIME ZONE 'UTC';
SELECT window_start, ts, whole FROM TUMBLE(TABLE f, DESCRIPTOR(ts), INTERVAL '1' DAY) ORDER BY ts;
-- > window_start,ts,whole
-- > 1969-12-31 00:00:00,1969-12-31 23:59:59.999,1969-12-31 23:59:59+00
-- > 2026-03-02 00:00:00,2026-03-02 23:59:59.999,2026-03-02 23:59:59+00
SELECT window_start, ts, whole, list[1] AS tenths FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' DAY) ORDER BY ts;
-- > window_start,ts,whole,tenths
-- > 1969-12-31 00:00:00,1969-12-31 23:59:59.999,1969-12-31 23:59:59+00,1969-12-31 23:59:59.9
-- > 2026-03-02 00:00:00,2026-03-02 23:59:59.999,2026-03-02 23:59:59+00,2026-03-02 23:59:59.9
