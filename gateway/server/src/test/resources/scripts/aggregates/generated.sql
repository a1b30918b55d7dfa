-- Aggregates whose answer depends on order see rows by event time, however they arrived.
-- file: events.csv
-- | ts,k,v
-- | 2026-03-02 00:00:12,c,4
-- | 2026-03-02 00:00:01,a,1
-- | 2026-03-02 00:00:07,b,1
-- | 2026-03-02 00:00:13,,10
CREATE TABLE events (ts TIMESTAMP(3), k STRING, v INT, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv', 'csv.null-literal' = '');

SELECT LISTAGG(k, '>') AS path, FIRST_VALUE(k) AS opened, LAST_VALUE(k) AS closed, CAST(COLLECT(v) FILTER (WHERE v = 1) AS STRING) AS ones,
  LISTAGG(DISTINCT CAST(v AS STRING), '+') FILTER (WHERE v < 10) AS small, PERCENTILE(v, 0.5) AS median
FROM TABLE(HOP(TABLE events, DESCRIPTOR(ts), INTERVAL '5' SECOND, INTERVAL '10' SECOND))
GROUP BY window_start, window_end ORDER BY window_start;
-- > path,opened,closed,ones,small,median
-- > a,a,a,{1=1},1,1
-- > a>b,a,b,{1=2},1,1
-- > b>c,b,c,{1=1},1+4,4
-- > c,c,c,{},4,7

SELECT ARRAY_AGG(v) AS vs, JSON_ARRAYAGG(v) AS js, VAR_POP(CAST(v AS DOUBLE)) AS spread
FROM TABLE(SESSION(TABLE events, DESCRIPTOR(ts), INTERVAL '6' SECOND)) GROUP BY window_start, window_end;
-- > vs,js,spread
-- > "{1,1,4,10}","[1,1,4,10]",13.5

-- A user's functions: one that merges a data view, and one with no merge.
CREATE FUNCTION most_common AS 'dev.weir.server.window.MostCommon';
CREATE FUNCTION digits AS 'dev.weir.server.window.Digits';
SELECT most_common(v) AS usual, digits(v) FILTER (WHERE v < 10) AS digits
FROM TABLE(CUMULATE(TABLE events, DESCRIPTOR(ts), INTERVAL '5' SECOND, INTERVAL '15' SECOND))
GROUP BY window_start, window_end ORDER BY window_end;
-- > usual,digits
-- > 1,1
-- > 1,11
-- > 1,114

SELECT digits(v) AS number FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end;
-- error: The aggregate for column "number" failed: 10 is not a digit

-- In a live job a row that an aggregate refuses, or a result that overflows, is set aside, and the job goes on.
CREATE TABLE live (ts TIMESTAMP(3), k STRING, v INT, amount DECIMAL(38,28), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE totals AS SELECT window_start, k, digits(v) AS digits, most_common(v) AS usual, SUM(amount) AS total
FROM TABLE(HOP(TABLE live, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '20' SECOND)) GROUP BY window_start, window_end, k;
INSERT INTO live VALUES ('2026-03-02 00:00:01', 'a', 1, 1), ('2026-03-02 00:00:02', 'a', 77, 1), ('2026-03-02 00:00:03', 'a', 2, 1),
  ('2026-03-02 00:00:04', 'b', 1, 6000000000);
CALL weir.flush('totals');
ALTER MATERIALIZED TABLE totals SUSPEND;
SET 'parallelism.default' = '2';
ALTER MATERIALIZED TABLE totals RESUME;
INSERT INTO live VALUES ('2026-03-02 00:00:11', 'a', 2, 1), ('2026-03-02 00:00:12', 'b', 1, 6000000000), ('2026-03-02 00:00:20', 'c', 1, 1);
CALL weir.flush('totals');
SELECT window_start::time AS start, k, digits, usual, total::bigint FROM totals ORDER BY window_start, k;
-- > start,k,digits,usual,total
-- > 23:59:50,a,12,1,2
-- > 23:59:50,b,1,1,6000000000
-- > 00:00:00,a,122,2,3

SELECT reason FROM weir.rejected_rows WHERE name = 'totals' ORDER BY reason;
-- > reason
-- > "Column ""total"" is out of range for DECIMAL(38, 28). Its value would be 12000000000.0000000000000000000000000000."
-- > "The aggregate for column ""digits"" failed: 77 is not a digit"
