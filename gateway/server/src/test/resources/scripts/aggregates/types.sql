-- file: values.csv
-- | ts,t,s,i,b,f,d,money,wide,txt,day,fine,flag
-- | 2026-03-02 00:00:01,100,30000,2000000000,9000000000000000000,1.5,0.1,0.01,60000000000000000000000000000000000000,é,2026-01-02,2026-01-01 00:00:00.000002,true
-- | 2026-03-02 00:00:02,100,30000,2000000000,9000000000000000000,-2.25,0.2,0.01,60000000000000000000000000000000000000,z,1969-01-01,2026-01-01 00:00:00.000001,false
-- | 2026-03-02 00:00:03,-101,-30001,-2000000001,-9000000000000000001,0.25,-0.5,-0.07,-60000000000000000000000000000000000001,A,2026-01-01,2026-01-01 00:00:00.000003,true
-- | 2026-03-02 00:00:11,,,,,,,,,,,,
CREATE TABLE vals (
  ts TIMESTAMP(3), t TINYINT, s SMALLINT, i INT, b BIGINT, f FLOAT, d DOUBLE, money DECIMAL(12,2), wide DECIMAL(38,0),
  txt STRING, `day` DATE, fine TIMESTAMP(6), flag BOOLEAN, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/values.csv', 'format' = 'csv', 'csv.null-literal' = '');
CREATE VIEW tens AS SELECT * FROM TABLE(TUMBLE(TABLE vals, DESCRIPTOR(ts), INTERVAL '10' SECOND));

-- The widest sum passes its type's range on the way, and ends within it.
SELECT SUM(t) AS t, SUM(s) AS s, SUM(i) AS i, SUM(b) AS b, SUM(f) AS f, SUM(d) AS d, SUM(money) AS money, SUM(wide) AS wide
FROM tens GROUP BY window_start, window_end ORDER BY window_start;
-- > t,s,i,b,f,d,money,wide
-- > 99,29999,1999999999,8999999999999999999,-0.5,-0.19999999999999996,-0.05,59999999999999999999999999999999999999
-- > ,,,,,,,

-- An average of integers has sixteen places, and one of decimals at least six.
SELECT AVG(t) AS t, AVG(-s) AS s, AVG(b) AS b, AVG(f) AS f, AVG(money) AS money
FROM tens GROUP BY window_start, window_end ORDER BY window_start;
-- > t,s,b,f,money
-- > 33.0000000000000000,-9999.6666666666666667,2999999999999999999.6666666666666667,-0.16666666666666666,-0.016667
-- > ,,,,

SELECT MIN(t) AS t, MIN(f) AS f, MAX(d) AS d, MIN(money) AS money, MIN(wide) AS wide, MIN(txt) AS lo, MAX(txt) AS hi,
  MIN(`day`) AS first_day, MIN(fine) AS fine, MIN(flag) AS flag
FROM tens GROUP BY window_start, window_end ORDER BY window_start;
-- > t,f,d,money,wide,lo,hi,first_day,fine,flag
-- > -101,-2.25,0.2,-0.07,-60000000000000000000000000000000000001,A,é,1969-01-01,2026-01-01 00:00:00.000001,f
-- > ,,,,,,,,,

SELECT COUNT(*) AS n, COUNT(i) AS i, COUNT(DISTINCT wide) AS wide, COUNT(DISTINCT fine) FILTER (WHERE flag) AS fine,
  SUM(DISTINCT money) AS money, AVG(DISTINCT d) FILTER (WHERE d > 0.15) AS d, COUNT(DISTINCT txt) AS txt
FROM tens GROUP BY window_start, window_end ORDER BY window_start;
-- > n,i,wide,fine,money,d,txt
-- > 3,3,2,2,-0.06,0.2,3
-- > 1,0,0,0,,,0

-- Every kind of key comes back as it went in.
SELECT wide, fine, `day`, f, flag, COUNT(*) AS n FROM tens WHERE t > 0
GROUP BY window_start, window_end, wide, fine, `day`, f, flag ORDER BY fine;
-- > wide,fine,day,f,flag,n
-- > 60000000000000000000000000000000000000,2026-01-01 00:00:00.000001,1969-01-01,-2.25,f,1
-- > 60000000000000000000000000000000000000,2026-01-01 00:00:00.000002,2026-01-02,1.5,t,1

SELECT SUM(wide) AS wide_total FROM tens WHERE t > 0 GROUP BY window_start, window_end;
-- error: Column "wide_total" is out of range for DECIMAL(38, 0)
-- error: would be 120000000000000000000000000000000000000
-- error: window [2026-03-02 00:00

SELECT SUM(t * 1.5e306) AS huge FROM tens WHERE t > 0 GROUP BY window_start, window_end;
-- error: Column "huge" is out of range for DOUBLE

SELECT COUNT(*) AS n, SUM(i) AS total FROM vals WHERE t = 1;
-- > n,total
-- > 0,
