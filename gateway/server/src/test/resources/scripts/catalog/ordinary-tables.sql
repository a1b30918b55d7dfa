CREATE SCHEMA "Sales";
CREATE TABLE "Sales"."Shops" ("Id" int, code uuid, extra jsonb, rent numeric, area numeric(6, 2), opened timestamptz, tags text[]);
INSERT INTO "Sales"."Shops" VALUES (1, 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a": 1.10}',
    12345678901234567890.50, 12.5, '2026-03-02 08:00:00.123456+07', '{x,"y z"}');
DESCRIBE Sales.Shops;
-- > name,type,null,key,extras,watermark
-- > Id,INT,t,,,
-- > code,STRING,t,,,
-- > extra,STRING,t,,,
-- > rent,"DECIMAL(38, 18)",t,,,
-- > area,"DECIMAL(6, 2)",t,,,
-- > opened,TIMESTAMP_LTZ(6),t,,,
-- > tags,ARRAY<STRING>,t,,,

-- file: sales.csv
-- | 1
-- | 2
CREATE TABLE sales (shop INT, p AS PROCTIME()) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/sales.csv');
CREATE MATERIALIZED TABLE joined AS
SELECT s.shop, d.* FROM sales s JOIN Sales.Shops FOR SYSTEM_TIME AS OF s.p d ON s.shop = d.Id;
SELECT shop, code, extra, trim_scale(rent) AS rent, area, opened AT TIME ZONE 'UTC' AS opened, tags FROM joined;
-- > shop,code,extra,rent,area,opened,tags
-- > 1,a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,"{""a"": 1.10}",12345678901234567890.5,12.50,2026-03-02 01:00:00.123456,"{x,""y z""}"

-- A star stands for the columns that there were.
ALTER TABLE "Sales"."Shops" ADD COLUMN later int;
ALTER MATERIALIZED TABLE joined REFRESH;
SELECT count(*) AS n FROM information_schema.columns WHERE table_name = 'joined';
-- > n
-- > 8

-- A Flink query can load an ordinary table or a stored stream.
CREATE TABLE copied AS SELECT shop AS shopId FROM sales;
INSERT INTO copied SELECT shop + 10 FROM sales;
SELECT sum(shopId) AS total FROM copied;
-- > total
-- > 26
CREATE TABLE arrivals (shopId INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO arrivals (ts, shopId) SELECT TIMESTAMP '2026-03-02 00:00:00', shop FROM sales;
SELECT shopId FROM arrivals ORDER BY 1;
-- > shopid
-- > 1
-- > 2
INSERT INTO copied SELECT `shopId` FROM arrivals;
-- error: Use CREATE MATERIALIZED TABLE
