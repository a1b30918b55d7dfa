-- file: rows.csv
-- | 1,HN01,2.50,2026-03-02 00:00:01
CREATE TABLE txns (userId BIGINT, branch STRING, amount DECIMAL(12, 2), ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/rows.csv');
CREATE TABLE absent (k STRING) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/absent.csv');

CREATE TABLE s (k STRNG, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
-- error: Did you mean "STRING"?
CREATE TABLE s (ts timestamptz, WATERMARK FOR ts AS ts);
-- error: Use TIMESTAMP_LTZ(6).
CREATE TABLE s (ts TIMESTAMP, WATERMARK FOR ts AS ts);
-- error: Declare the column as TIMESTAMP(3)
CREATE TABLE s (ts TIMESTAMP(3), WATERMARK FOR tz AS ts);
-- error: Did you mean "ts"?
CREATE TABLE s (ts TIMESTAMP(3) WATERMARK FOR ts AS ts);
-- error: Put a comma before it.
CREATE TABLE s (k STRING, k INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
-- error: Column "k" appears twice.
CREATE TABLE s (value INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
-- error: is a reserved word
CREATE TABLE s (k STRING PRIMARY KEY, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
-- error: NOT ENFORCED
CREATE TABLE s (k STRING, ts TIMESTAMP_LTZ(3) METADATA FROM 'timestmp', WATERMARK FOR ts AS ts);
-- error: Did you mean "timestamp"?
CREATE TABLE s (`k` STRING);
-- error: neither a watermark nor a connector
CREATE TABLE s (k STRING) WITH ('conector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/rows.csv');
-- error: Did you mean "connector"?
CREATE TABLE s (k STRING) WITH ('connector' = 'filesytem', 'format' = 'csv', 'path' = '${dir}/rows.csv');
-- error: Did you mean "filesystem"?
CREATE TABLE s (k STRING) WITH ('connector' = 'filesystem', 'format' = 'cvs', 'path' = '${dir}/rows.csv');
-- error: There is no format 'cvs'.
CREATE TABLE s (k STRING) WITH ('connector' = 'filesystem', 'path' = '${dir}/rows.csv');
-- error: needs the option 'format'
CREATE TABLE s (k STRING) WITH ('connector' = 'datagen', 'rows-per-secnd' = '1');
-- error: Did you mean "rows-per-second"?
CREATE MATERIALIZED TABLE m AS SELECT k FROM absent;
-- error: There is no file or folder
CREATE MATERIALIZED TABLE m WITH ('allowed-latenes' = '1 min') AS SELECT branch FROM txns;
-- error: Did you mean "allowed-lateness"?
CREATE MATERIALIZED TABLE m WITH (allowed_lateness = '1 min') AS SELECT branch FROM txns;
-- error: 'key' = 'value'
CREATE MATERIALIZED TABLE IF NOT EXISTS m AS SELECT branch FROM txns;
-- error: has no IF NOT EXISTS
CREATE MATERIALIZED TABLE m SELECT branch FROM txns;
-- error: Put AS before the query.
CREATE MATERIALIZED TABLE m AS SELECT branch, userId AS BRANCH FROM txns;
-- error: have one name in PostgreSQL
CREATE MATERIALIZED TABLE txns AS SELECT branch FROM txns;
-- error: A connector table named "txns" already exists.
CREATE MATERIALIZED TABLE nope.m AS SELECT branch FROM txns;
-- error: Schema "nope" does not exist
DROP MATERIALIZED TABLE txns;
-- error: is not a materialized table
DROP VIEW txns;
-- error: Use DROP TABLE.
DROP TABLE txns CASCADE;
-- error: one at a time
ALTER TABLE txns ADD x INT;
-- error: Only the options
CALL weir.flsh('m');
-- error: There are weir.flush
CALL weir.flush(m);
-- error: Write a name as a string: 'm'.
SET 'table.local-timezone' = 'UTC';
-- error: Did you mean "table.local-time-zone"?
SET 'table.local-time-zone' = 'Europe/Berln';
-- error: Did you mean "Europe/Berlin"?

-- None of those left anything behind.
SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace ORDER BY 1;
-- > relname
-- > absent
-- > txns
SELECT count(*) AS n FROM weir.status;
-- > n
-- > 0
