-- file: rows.csv
-- | 1,a,2026-03-02 00:00:01
-- | 1,b,2026-03-02 00:00:02
-- | 2,a,2026-03-02 00:00:30
CREATE TABLE Clicks (userId BIGINT, page STRING, ts TIMESTAMP(3), shout AS UPPER(page), WATERMARK FOR ts AS ts)
COMMENT 'Page views' WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/rows.csv');

-- PostgreSQL knows its name and columns, and so keeps others from taking the name.
SELECT column_name, data_type FROM information_schema.columns WHERE table_name = 'clicks' ORDER BY ordinal_position;
-- > column_name,data_type
-- > userid,bigint
-- > page,text
-- > ts,timestamp without time zone
-- > shout,text
SELECT obj_description('clicks'::regclass) AS comment;
-- > comment
-- > Page views
CREATE TABLE clicks (n int);
-- error: already exists
CREATE TABLE IF NOT EXISTS CLICKS (ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
-- notice: "clicks" already exists
DO $$ BEGIN PERFORM FROM clicks; END $$;
-- error: Only a Flink query can read "clicks"

-- A view keeps the stream's time attribute.
CREATE VIEW Visits (visitor, page, seen) AS SELECT userId, shout, ts FROM Clicks WHERE page <> 'c';
CREATE MATERIALIZED TABLE PerVisit WITH ('allowed-lateness' = '1 min') FRESHNESS = INTERVAL '2' SECOND AS
SELECT window_start, visitor AS userId, page, COUNT(*) AS `order`
FROM TABLE(SESSION(TABLE Visits PARTITION BY (visitor, page), DESCRIPTOR(seen), INTERVAL '10' SECOND))
GROUP BY window_start, window_end, visitor, page;
SELECT userId, page, "order" FROM PerVisit ORDER BY window_start;
-- > userid,page,order
-- > 1,A,1
-- > 1,B,1
-- > 2,A,1
SELECT SUM(`order`) AS n FROM PerVisit WHERE userId = 1;
-- > n
-- > 2

SHOW TABLES;
-- > table name
-- > clicks
-- > pervisit
-- > visits
SHOW VIEWS;
-- > view name
-- > visits
SHOW MATERIALIZED TABLES;
-- > materialized table
-- > pervisit
SHOW JOBS;
-- > job name,kind,status
-- > pervisit,materialized table,finished
SHOW COLUMNS FROM clicks LIKE 'ts';
-- > name,type,null,key,extras,watermark
-- > ts,TIMESTAMP(3) *ROWTIME*,t,,,`ts`
SHOW CREATE MATERIALIZED TABLE PerVisit;
-- > result
-- > "CREATE MATERIALIZED TABLE `weir`.`public`.`pervisit`
-- > WITH (
-- >   'allowed-lateness' = '1 min'
-- > )
-- > FRESHNESS = INTERVAL '2' SECOND
-- > AS SELECT window_start, visitor AS userId, page, COUNT(*) AS `order`
-- > FROM TABLE(SESSION(TABLE `weir`.`public`.Visits PARTITION BY (visitor, page), DESCRIPTOR(seen), INTERVAL '10' SECOND))
-- > GROUP BY window_start, window_end, visitor, page"

DROP TABLE clicks;
-- error: The connector table "clicks" is in use by the job "pervisit".
DROP VIEW visits;
-- error: in use by the job "pervisit"
ALTER TABLE clicks SET ('source.replay' = 'true');
-- error: in use by the job "pervisit"
DROP TABLE pervisit;
-- error: Use DROP MATERIALIZED TABLE.
DROP MATERIALIZED TABLE PerVisit;
DROP MATERIALIZED TABLE IF EXISTS PerVisit;
-- notice: "pervisit" does not exist
ALTER TABLE clicks SET ('path' = '${dir}/other.csv');
SELECT COUNT(*) FROM visits;
-- error: other.csv
DROP VIEW Visits;
DROP TABLE Clicks;
SELECT count(*) AS n FROM pg_class WHERE relnamespace = 'public'::regnamespace;
-- > n
-- > 0
