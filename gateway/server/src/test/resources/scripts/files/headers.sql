-- Each file of a folder is examined by itself, and its header is skipped.

-- file: in/a.csv
-- | ts,branch,amount
-- | 2026-03-02 08:01:00,HN,1.50
-- file: in/b.csv
-- | Sales of 2 March;;;
-- | ;;;
-- | Amount;Note;Branch;TS
-- | 2.25;"two
-- | lines";HN;2026/03/02 8:02:00
-- | ;;;
-- | lots;;HN;2026-03-02 08:03
-- file: in/c.csv
-- | 2026-03-02T08:04:00,SG,4

CREATE TABLE strict_sales (ts TIMESTAMP(3), branch STRING, amount DECIMAL(8,2), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/in', 'format' = 'csv');

CREATE MATERIALIZED TABLE strict_totals AS
SELECT window_start, window_end, branch, SUM(amount) AS total
FROM TABLE(TUMBLE(TABLE strict_sales, DESCRIPTOR(ts), INTERVAL '5' MINUTE))
GROUP BY window_start, window_end, branch;
-- error: b.csv, line 7
-- error: "amount" holds "lots"

SELECT to_regclass('strict_totals') IS NULL AS absent;
-- > absent
-- > t

CREATE TABLE sales (ts TIMESTAMP(3), branch STRING, amount DECIMAL(8,2), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/in', 'format' = 'csv', 'csv.ignore-parse-errors' = 'true');

CREATE MATERIALIZED TABLE totals AS
SELECT window_start, window_end, branch, SUM(amount) AS total
FROM TABLE(TUMBLE(TABLE sales, DESCRIPTOR(ts), INTERVAL '5' MINUTE))
GROUP BY window_start, window_end, branch;
-- notice: above the header

SELECT branch, total FROM totals ORDER BY branch;
-- > branch,total
-- > HN,3.75
-- > SG,4.00

SELECT raw, position LIKE '%b.csv, line 7' AS placed FROM weir.rejected_rows WHERE name = 'totals';
-- > raw,placed
-- > lots;;HN;2026-03-02 08:03,t

CREATE TABLE misnamed (ts TIMESTAMP(3), branch STRING, amont DECIMAL(8,2), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/in/a.csv', 'format' = 'csv');

SELECT SUM(amont) FROM misnamed;
-- error: has no column "amont"
-- error: Did you mean "amount"?
