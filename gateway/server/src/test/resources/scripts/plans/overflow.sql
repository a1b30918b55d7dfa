-- file: events.csv
-- | ts,k,v,big,d
-- | 2026-03-02 00:00:01,a,2000000000,9000000000000000000,12.5
-- | 2026-03-02 00:00:02,a,2000000000,9000000000000000000,x
-- | 2026-03-02 00:00:03,b,0,0,1
CREATE TABLE events (ts TIMESTAMP(3), k STRING, v INT, big BIGINT, d STRING, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv');

SELECT v + v FROM events;
-- error: 4000000000 is out of range for INT

SELECT big * 2 FROM events;
-- error: out of range for BIGINT

SELECT CAST(big AS INT) FROM events;
-- error: out of range for INT

SELECT CAST(v AS DECIMAL(5,2)) FROM events;
-- error: out of range for DECIMAL(5, 2)

SELECT CAST(v * 1e3 AS INT) FROM events;
-- error: out of range for INT

SELECT k, SUM(CAST(big AS DECIMAL(38,0)) * 1000000000000000000 * 10) FROM events GROUP BY k;
-- error: out of range for DECIMAL(38, 0)

SELECT SUM(CAST(big AS DECIMAL(38,0)) * 1000000000000000000 * 10) OVER (ORDER BY ts ROWS 1 PRECEDING) FROM events;
-- error: out of range for DECIMAL(38, 0)

SELECT SUM(v) OVER (ORDER BY ts ROWS 1 PRECEDING) AS total FROM events ORDER BY ts;
-- > total
-- > 2000000000
-- > 4000000000
-- > 2000000000

SELECT v - 1 AS less, -v AS negative, CAST(v / 3.0 AS INT) AS third, CAST(v AS DECIMAL(38,2)) + 0.25 AS more
FROM events WHERE d = 'x';
-- > less,negative,third,more
-- > 1999999999,-2000000000,666666667,2000000000.25

-- A row on which an expression fails is named by its line.
SELECT 1 / v FROM events;
-- error: line 4

SELECT CAST(d AS DOUBLE) FROM events;
-- error: line 3

SELECT TRY_CAST(d AS DOUBLE) AS d FROM events ORDER BY ts;
-- > d
-- > 12.5
-- > 
-- > 1
