CREATE TABLE s (userId INT, code STRING, amount DECIMAL(12, 2), ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE VIEW ok AS SELECT * FROM s WHERE code = '200';
CREATE VIEW "Big ones" (who, ts) AS SELECT userId, ts FROM ok WHERE amount > 10;

-- Such a view is live and has the stream's watermark, through another view too.
CREATE MATERIALIZED TABLE everything AS SELECT * FROM OK;
CREATE MATERIALIZED TABLE counts AS
SELECT window_start, who, COUNT(*) AS n FROM TUMBLE(TABLE `Big ones`, DESCRIPTOR(ts), INTERVAL '1' MINUTE)
GROUP BY window_start, window_end, who;
INSERT INTO s VALUES (1, '200', 20, '2026-03-02 09:00:10'), (1, '500', 20, '2026-03-02 09:00:20'),
  (2, '200', 5, '2026-03-02 09:00:30'), (2, '200', 30, '2026-03-02 09:02:00'), (1, '200', 40, '2026-03-02 09:00:40');
CALL weir.flush('everything');
CALL weir.flush('counts');
SELECT * FROM everything ORDER BY ts LIMIT 2;
-- > userid,code,amount,ts
-- > 1,200,20.00,2026-03-02 09:00:10
-- > 2,200,5.00,2026-03-02 09:00:30
SELECT who, n, (SELECT count(*) FROM weir.late_rows WHERE name = 'counts') AS late FROM counts;
-- > who,n,late
-- > 1,1,1
ALTER MATERIALIZED TABLE counts SUSPEND;
ALTER MATERIALIZED TABLE counts RESUME;
ALTER MATERIALIZED TABLE counts REFRESH;
SELECT who, n FROM counts;
-- > who,n
-- > 1,2

-- It is still PostgreSQL's, and in Flink a column answers to either spelling.
SELECT count(weir_row) FROM ok;
-- > count
-- > 4
SELECT MAX(`userId`) AS most FROM ok;
-- > most
-- > 2
SELECT MAX(`userid`) AS most FROM ok;
-- > most
-- > 2

-- A Flink view or a temporary one may lie between.
CREATE VIEW outer_view AS SELECT `userId` AS who, ts FROM ok;
CREATE TEMPORARY VIEW passing AS SELECT `userId` AS who FROM ok;
CREATE MATERIALIZED TABLE through_flink AS SELECT who FROM outer_view;
CREATE MATERIALIZED TABLE through_temporary AS SELECT who FROM passing;
INSERT INTO s VALUES (3, '200', 1, '2026-03-02 09:03:00');
CALL weir.flush('through_flink');
CALL weir.flush('through_temporary');
SELECT (SELECT max(who) FROM through_flink) AS flink, (SELECT max(who) FROM through_temporary) AS temporary;
-- > flink,temporary
-- > 3,3

-- What a job uses can't change under it.
CREATE OR REPLACE VIEW ok AS SELECT * FROM s WHERE code = '200';
CREATE OR REPLACE VIEW ok AS SELECT * FROM s WHERE code = '500';
-- error: The view "ok" is in use by the job "counts"
DROP VIEW "Big ones";
-- error: The view "Big ones" is in use by the job "counts"
ALTER MATERIALIZED TABLE counts AS
SELECT window_start, userId AS who, COUNT(*) AS n FROM TUMBLE(TABLE ok, DESCRIPTOR(ts), INTERVAL '1' MINUTE)
GROUP BY window_start, window_end, userId;
DROP VIEW "Big ones";

-- PostgreSQL runs a view that Flink can't, for a query that reads it once. No job may read it.
CREATE VIEW hashed AS SELECT userId, md5(code) AS digest, ts FROM s;
CREATE VIEW over_hashed AS SELECT userId FROM hashed;
SELECT COUNT(DISTINCT `digest`) AS n FROM hashed;
-- > n
-- > 2
CREATE TABLE copied AS SELECT `digest` FROM hashed;
INSERT INTO copied SELECT `digest` FROM hashed;
CREATE MATERIALIZED TABLE t AS SELECT digest FROM hashed;
-- error: Flink can't read the view "hashed" as a stream. It uses the function md5(text).
CREATE MATERIALIZED TABLE t AS SELECT * FROM over_hashed;
-- error: It uses the function md5(text).
CREATE MATERIALIZED TABLE t AS SELECT s.ts, digest FROM s JOIN hashed ON hashed.userid = s.userId;
-- error: It uses the function md5(text).
SELECT window_start FROM TUMBLE(TABLE hashed, DESCRIPTOR(ts), INTERVAL '1' MINUTE);
-- error: It uses the function md5(text).

CREATE VIEW v AS SELECT code AS c FROM s WHERE ts > now() - interval '5 seconds';
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: It uses now(), which reads the clock.
CREATE OR REPLACE VIEW v AS SELECT code AS c FROM s WHERE ts::date = current_date;
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: It uses CURRENT_DATE, which reads the clock.
CREATE OR REPLACE VIEW v AS SELECT code AS c FROM s WHERE ts > timestamptz '2026-03-02 00:00+00';
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: the operator timestamp without time zone > timestamp with time zone
CREATE OR REPLACE VIEW v AS SELECT code AS c FROM s WHERE code ~ '^2';
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: It uses the operator text ~ text.
CREATE OR REPLACE VIEW v AS SELECT ts::text AS c FROM s;
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: a cast from timestamp without time zone to text
CREATE OR REPLACE VIEW v AS SELECT code AS c FROM s WHERE amount / 3 > 1;
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: a division of decimals
CREATE OR REPLACE VIEW v AS SELECT code AS c FROM s WHERE greatest(userId, 1) = 1;
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: It uses GREATEST.
CREATE OR REPLACE VIEW v AS SELECT code AS c FROM s WHERE extract(dow FROM ts) = 0;
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: It uses EXTRACT by DOW.
CREATE OR REPLACE VIEW v AS SELECT code AS c FROM s WHERE ts + interval '1 month' > '2026-01-01';
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: the interval 'P1M'
CREATE OR REPLACE VIEW v AS SELECT code AS c FROM s ORDER BY ts LIMIT 1;
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: It uses LIMIT.
CREATE OR REPLACE VIEW v AS SELECT DISTINCT ON (userId) code AS c FROM s;
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: It uses DISTINCT ON.
CREATE OR REPLACE VIEW v AS SELECT code AS c FROM (SELECT DISTINCT * FROM s) AS once;
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: the generated column weir_xid
CREATE OR REPLACE VIEW v AS SELECT code AS c FROM (SELECT * FROM s UNION SELECT * FROM s) AS once;
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: in UNION
CREATE FUNCTION public.lower(integer) RETURNS text LANGUAGE sql AS 'SELECT ''mine''';
CREATE OR REPLACE VIEW v AS SELECT lower(userId) AS c FROM s;
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: It uses the function
CREATE VIEW circle AS SELECT c FROM v;
CREATE OR REPLACE VIEW v AS SELECT c FROM circle UNION ALL SELECT code FROM s;
CREATE MATERIALIZED TABLE t AS SELECT c FROM v;
-- error: It reads itself.
DROP VIEW v CASCADE;
DROP FUNCTION public.lower(integer);

-- A query that names a generated column has PostgreSQL run the view.
SELECT MAX(`weir_row`) AS latest FROM ok;
-- > latest
-- > 6
CREATE MATERIALIZED TABLE t AS SELECT weir_row FROM ok;
-- error: the generated column weir_row

-- So does a lookup, whether or not Flink could run the view.
CREATE TABLE asks (who INT, ts TIMESTAMP(3), read_at AS PROCTIME(), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE answers AS
SELECT ok.amount, digest FROM asks
JOIN ok FOR SYSTEM_TIME AS OF asks.read_at ON ok.userid = who
JOIN hashed FOR SYSTEM_TIME AS OF asks.read_at ON hashed.userid = who;
INSERT INTO asks VALUES (3, '2026-03-02');
CALL weir.flush('answers');
SELECT amount, digest = md5('200') AS hashed FROM answers;
-- > amount,hashed
-- > 1.00,t
CREATE MATERIALIZED TABLE t AS
SELECT asks.ts FROM asks JOIN ok FOR SYSTEM_TIME AS OF asks.read_at ON ok.userid = who UNION ALL SELECT ts FROM ok;
-- error: The statement also looks rows up in it.

-- As of an event time, the view is a stream of versions.
CREATE VIEW latest AS
SELECT userId, amount, ts
FROM (SELECT *, row_number() OVER (PARTITION BY userId ORDER BY ts DESC) AS place FROM s) AS ranked WHERE place = 1;
INSERT INTO asks VALUES (2, '2026-03-02 09:01:00');
SELECT amount FROM asks JOIN latest FOR SYSTEM_TIME AS OF asks.ts ON latest.userId = who;
-- > amount
-- > 5.00

-- A view that was made directly in PostgreSQL over a connector table.
-- file: rows.csv
-- | 1,2026-03-02 00:00:01
-- | 2,2026-03-02 00:00:02
CREATE TABLE files (itemNo INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/rows.csv');
DO $$ BEGIN CREATE VIEW direct AS SELECT * FROM files WHERE itemNo > 1; END $$;
SELECT SUM(itemNo) AS total FROM TUMBLE(TABLE direct, DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end;
-- > total
-- > 2
