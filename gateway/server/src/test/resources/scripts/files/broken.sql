-- A quote that never closes spoils one row, and a damaged archive publishes nothing.

-- file: log.txt
-- | 2026-03-02T08:00:01 "GET /" 10
-- | 2026-03-02T08:00:02 "GET /cut
-- | 2026-03-02T08:00:03 "GET /a b" -
-- | 2026-03-02T08:00:04 "GET /" 5
-- file: log.txt.gz
-- | not an archive

CREATE TABLE log (ts TIMESTAMP(3), request STRING, size BIGINT, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/log.txt', 'format' = 'csv',
  'csv.field-delimiter' = ' ', 'csv.null-literal' = '-');

SELECT COUNT(*) FROM log;
-- error: log.txt, line 2
-- error: never closed

SELECT COUNT(*) AS n, SUM(size) AS total FROM log /*+ OPTIONS('csv.ignore-parse-errors' = 'true') */ AS l;
-- > n,total
-- > 3,15

CREATE TABLE archive (ts TIMESTAMP(3), request STRING, size BIGINT, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/log.txt.gz', 'format' = 'csv', 'csv.ignore-parse-errors' = 'true');

CREATE MATERIALIZED TABLE archived AS SELECT request, COUNT(*) AS n FROM archive GROUP BY request;
-- error: log.txt.gz is damaged

SELECT to_regclass('archived') IS NULL AS absent;
-- > absent
-- > t
