-- file: rows.csv
-- | 1,HN01,2.50,2026-03-02 00:00:01
CREATE TABLE txns (userId BIGINT, branch STRING, amount DECIMAL(12, 2), ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/rows.csv');

SELECT brnch FROM txns;
-- error: Did you mean "branch"?
SELECT userid FROM txns;
-- error: Did you mean "userId"? Flink SQL tells capitals
SELECT x.amount FROM txns t;
-- error: No table in FROM is called "x".
SELECT `branch` FROM txn;
-- error: Did you mean "txns"?
SELECT `branch` FROM publik.txns;
-- error: Schema "publik" does not exist
SELECT branch FROM txns a JOIN txns b ON a.ts = b.ts;
-- error: Column "branch" is ambiguous.
SELECT branch, amount, COUNT(*) FROM txns GROUP BY branch;
-- error: "amount" is neither in GROUP BY nor
SELECT branch, COUNT(*) FROM txns GROUP BY 1;
-- error: no column numbers
SELECT UPPER(branch) AS b, COUNT(*) FROM txns GROUP BY b;
-- error: Repeat its expression.
SELECT branch FROM txns WHERE COUNT(*) > 1;
-- error: Use HAVING
SELECT cout(*) FROM txns;
-- error: Did you mean COUNT(*)?
SELECT uper(branch) FROM txns;
-- error: Did you mean "upper"?
SELECT date_trunc('hour', ts) FROM txns;
-- error: Use FLOOR(ts TO HOUR).
SELECT SUM(branch) FROM txns;
-- error: Function SUM does not take (STRING).
SELECT UPPER(branch, 1) FROM txns;
-- error: number of arguments
SELECT IFNULL(branch, 1) FROM txns;
-- error: Function IFNULL does not take
SELECT * FROM txns WHERE userId = 'a';
-- error: 'a' can't be read as BIGINT.
SELECT CAST(amount AS text) FROM txns;
-- error: Use STRING.
SELECT * FROM txns WHERE branch = "HN01";
-- error: text with 'single quotes'
SELECT * FROM txns WHERE branch == 'a';
-- error: a single =
SELECT amount::int FROM txns;
-- error: write CAST(value AS type)
SELECT branch, FROM txns;
-- error: Remove the comma
SELECT branch AS value FROM txns;
-- error: write `value`
SELECT branch FROM txns WERE amount > 1;
-- error: Did you mean WHERE instead of "WERE"?
SELECT branch FROM txns GROUP branch;
-- error: Expected BY.
SELECT branch FROM txns WHERE;
-- error: ends before it is complete
UPDATE txns SET amount = 1;
-- error: UPDATE is not supported in Flink SQL.
