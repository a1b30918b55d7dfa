-- file: sales/day=2026-03-02/shop=a%2Fb c/part-0.csv
-- | 10,2026-03-02 09:00:00
-- | 20,2026-03-02 09:30:00
-- file: sales/day=2026-03-03/shop=__DEFAULT_PARTITION__/part-0.csv
-- | 30,2026-03-03 09:00:00
-- | 40,2026-03-02 09:00:00
CREATE TABLE sales (shop STRING, amount INT, `day` DATE, ts TIMESTAMP(3), name STRING METADATA FROM 'file.name', WATERMARK FOR ts AS ts)
PARTITIONED BY (`day`, shop) WITH ('connector' = 'filesystem', 'path' = '${dir}/sales', 'format' = 'csv', 'source.replay' = 'true');

SELECT `day`, amount, shop, name FROM sales ORDER BY amount;
-- > day,amount,shop,name
-- > 2026-03-02,10,a/b c,part-0.csv
-- > 2026-03-02,20,a/b c,part-0.csv
-- > 2026-03-03,30,,part-0.csv
-- > 2026-03-03,40,,part-0.csv

CREATE MATERIALIZED TABLE hourly AS
SELECT window_start, SUM(amount) AS total FROM TUMBLE(TABLE sales, DESCRIPTOR(ts), INTERVAL '1' HOUR) GROUP BY window_start, window_end;
SELECT data ->> 'day' AS folder, data ->> 'amount' AS amount FROM weir.late_rows WHERE name = 'hourly';
-- > folder,amount
-- > 2026-03-03,40

-- file: events/n=1/a.json
-- | {"v": 1}
-- file: events/n=two/a.json
-- | {"v": 2}
-- file: events/stray.json
-- | {"v": 3}
CREATE TABLE events (v INT, n INT) PARTITIONED BY (n)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events', 'format' = 'json', 'json.ignore-parse-errors' = 'true');
CREATE MATERIALIZED TABLE copied AS SELECT n, v FROM events;

SELECT * FROM copied;
-- > n,v
-- > 1,1

SELECT reason LIKE '%two%' AS names_value, reason LIKE '%named n=%' AS names_folder FROM weir.rejected_rows WHERE name = 'copied' ORDER BY raw;
-- > names_value,names_folder
-- > t,f
-- > f,t
