-- Flink's own operators take NaN for the greatest number, and 0 and -0 for one value.
CREATE TABLE s (k STRING, v INT, d DOUBLE, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO s VALUES
  ('a', NULL, 1, '2026-03-02 00:00:01'), ('a', 2, 'NaN', '2026-03-02 00:00:02'), ('b', NULL, 'NaN', '2026-03-02 00:00:03'),
  ('b', 1, 0, '2026-03-02 00:00:04'), ('b', NULL, '-0', '2026-03-02 00:00:05');

SELECT MAX(d) OVER w AS hi, ABS(MIN(d) OVER w) AS lo, COUNT(DISTINCT d) OVER w AS n, LAST_VALUE(v) IGNORE NULLS OVER w AS v
FROM `s` WINDOW w AS (ORDER BY ts) ORDER BY ts;
-- > hi,lo,n,v
-- > 1,1,1,
-- > NaN,1,2,2
-- > NaN,1,2,2
-- > NaN,0,3,1
-- > NaN,0,3,1

SELECT MAX(d) OVER (ORDER BY ts ROWS 1 PRECEDING) + 0 > 5 AS high FROM `s` ORDER BY ts;
-- > high
-- > f
-- > t
-- > t
-- > t
-- > f

CREATE MATERIALIZED TABLE by_key AS
SELECT k, MAX(d) AS hi, ABS(MIN(d)) AS lo, COUNT(DISTINCT d) AS n, COUNT(DISTINCT v) AS vs FROM s GROUP BY k HAVING COUNT(DISTINCT d) > 0;
CALL weir.flush('by_key');
SELECT * FROM by_key ORDER BY k;
-- > k,hi,lo,n,vs
-- > a,NaN,1,2,1
-- > b,NaN,0,2,1

SELECT v IN (2.4, 1) AS listed, COUNT(*) AS n FROM `s` WHERE v NOT IN (3, 4294967298) GROUP BY v IN (2.4, 1) ORDER BY listed;
-- > listed,n
-- > f,1
-- > t,1
