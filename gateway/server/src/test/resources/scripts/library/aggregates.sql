CREATE TABLE s (ts TIMESTAMP(3), k STRING, v INT, WATERMARK FOR ts AS ts);

-- The last rows by event time, merged when a late row joins two sessions.
CREATE MATERIALIZED TABLE visits WITH ('allowed-lateness' = '1 min') AS
SELECT window_start, ARRAY_SUM(LAST_N(v, 2, ts)) AS last_two, APPROX_PERCENTILE(v, 0.5) AS median,
       APPROX_DISTINCT(k) AS ks
FROM SESSION(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end;
INSERT INTO s VALUES ('2026-03-02 00:00:00', 'a', 1), ('2026-03-02 00:00:18', 'b', 4), ('2026-03-02 00:00:40', NULL, NULL);
CALL weir.flush('visits');
ALTER MATERIALIZED TABLE visits SUSPEND;
ALTER MATERIALIZED TABLE visits RESUME;
INSERT INTO s VALUES ('2026-03-02 00:00:09', 'a', 2);
CALL weir.advance('visits', TIMESTAMP '2026-03-02 01:00:00');
SELECT * FROM visits ORDER BY 1;
-- > window_start,last_two,median,ks
-- > 2026-03-02 00:00:00,6,2,2
-- > 2026-03-02 00:00:40,,,0

-- Past the exact limit, slices merge into just what one window holds.
CREATE TABLE many (ts TIMESTAMP(3), v INT, WATERMARK FOR ts AS ts);
INSERT INTO many SELECT timestamp '2026-03-02' + make_interval(secs => v * 7919 % 3600), v FROM generate_series(1, 20000) AS v;
CREATE TABLE answers AS
SELECT APPROX_PERCENTILE(v, 0.95) AS p95, APPROX_DISTINCT(v) AS vs, COUNT(*) AS n
FROM HOP(TABLE many, DESCRIPTOR(ts), INTERVAL '1' MINUTE, INTERVAL '1' HOUR) GROUP BY window_start, window_end
UNION ALL
SELECT APPROX_PERCENTILE(v, 0.95), APPROX_DISTINCT(v), COUNT(*) FROM many;
SELECT count(*), abs(p95 / 19000 - 1) < 0.005 AS p95_near, abs(vs / 20000.0 - 1) < 0.02 AS count_near
FROM answers WHERE n = 20000 GROUP BY p95, vs;
-- > count,p95_near,count_near
-- > 2,t,t

SELECT APPROX_DISTINCT(CAST(v AS DOUBLE) * (v - 2) * (v - 1) * -1) AS doubles, APPROX_DISTINCT(v * 0.5) AS decimals,
       APPROX_DISTINCT(ts) AS times, APPROX_DISTINCT(v > 1) AS truths, APPROX_DISTINCT(ENCODE(k, 'UTF-8')) AS blobs,
       ARRAY_SUM(LAST_N(v * 0.25, 3, ts)) AS decimal_sum, ARRAY_SUM(ARRAY[2000000000, 2000000000]) AS int_sum
FROM s;
-- > doubles,decimals,times,truths,blobs,decimal_sum,int_sum
-- > 2,3,4,2,2,1.50,4000000000

SELECT ARRAY_SUM(ARRAY[9223372036854775807, v]) FROM (VALUES (1), (2)) AS t (v);
-- error: too large for BIGINT
SELECT APPROX_PERCENTILE(v, 95) FROM s;
-- error: APPROX_PERCENTILE does not take
SELECT LAST_N(v, v, ts) FROM s;
-- error: LAST_N does not take
SELECT AFTER_HOURS(NOW(), z) FROM (VALUES ('UTC'), ('Mars/Olympus')) AS t (z);
-- error: not 'Mars/Olympus'
