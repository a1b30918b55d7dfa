-- file: events.csv
-- | ts,userId,order
-- | 2026-03-02 00:00:01,a,1
-- | 2026-03-02 00:00:02,b,2
-- | 2026-03-02 00:00:12,a,4
CREATE TABLE events (ts TIMESTAMP(3), userId STRING, `order` INT, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv');

CREATE MATERIALIZED TABLE t AS
SELECT window_start, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, userId;
-- error: leaves out "userId"

CREATE MATERIALIZED TABLE t AS
SELECT userId, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, userId;
-- error: leaves out "window_start"

CREATE MATERIALIZED TABLE t AS
SELECT window_start, UPPER(userId) AS u FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, userId;
-- error: leaves out "userId"

CREATE MATERIALIZED TABLE t AS
SELECT window_start, COUNT(*) AS n
FROM TABLE(CUMULATE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '20' SECOND)) GROUP BY window_start, window_end;
-- error: leaves out "window_end"

SELECT to_regclass('t') IS NULL AS absent;
-- > absent
-- > t

CREATE MATERIALIZED TABLE renamed AS
SELECT COUNT(*) AS n, window_start AS `minute` FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end;
SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'renamed' AND indexdef LIKE '%UNIQUE%';
-- > key
-- > minute

CREATE MATERIALIZED TABLE PerMinute AS
SELECT window_start, userId, SUM(`order`) AS `order` FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, userId;
SELECT userId, "order" FROM PerMinute ORDER BY 2;
-- > userid,order
-- > a,1
-- > b,2
-- > a,4

CREATE MATERIALIZED TABLE steps AS
SELECT window_end, userId, window_start, COUNT(*) AS n
FROM TABLE(CUMULATE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '20' SECOND)) GROUP BY window_start, window_end, userId;
SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'steps' AND indexdef LIKE '%UNIQUE%';
-- > key
-- > "window_start, userid, window_end"

-- A key that can have only one value need not be selected.
CREATE MATERIALIZED TABLE only_a AS
SELECT window_start, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) WHERE userId = 'a' GROUP BY window_start, window_end, userId;
SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'only_a' AND indexdef LIKE '%UNIQUE%';
-- > key
-- > window_start

CREATE MATERIALIZED TABLE by_expression AS
SELECT window_start, UPPER(userId) AS u, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, UPPER(userId);
SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'by_expression' AND indexdef LIKE '%UNIQUE%';
-- > key
-- > "window_start, u"

CREATE MATERIALIZED TABLE per_user AS
SELECT SUM(`order`) AS total, userId FROM events GROUP BY userId;
SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'per_user' AND indexdef LIKE '%UNIQUE%';
-- > key
-- > userid

SELECT * FROM per_user ORDER BY userid;
-- > total,userid
-- > 5,a
-- > 2,b

CREATE MATERIALIZED TABLE filtered AS
SELECT userId FROM events WHERE `order` < 9;
SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'filtered' AND indexdef LIKE '%UNIQUE%';
-- > key

SELECT count(*) FROM filtered;
-- > count
-- > 3

CREATE MATERIALIZED TABLE ranked AS
SELECT window_start, userId, place FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY `order` DESC) AS place
  FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)))
WHERE place <= 2;
SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'ranked' AND indexdef LIKE '%UNIQUE%';
-- > key
-- > "window_start, place"

CREATE MATERIALIZED TABLE old_spelling AS
SELECT TUMBLE_START(ts, INTERVAL '10' SECOND) AS started, userId, COUNT(*) AS n
FROM events GROUP BY TUMBLE(ts, INTERVAL '10' SECOND), userId;
SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'old_spelling' AND indexdef LIKE '%UNIQUE%';
-- > key
-- > "started, userid"

SELECT started::time, userid, n FROM old_spelling ORDER BY 1, 2;
-- > started,userid,n
-- > 00:00:00,a,1
-- > 00:00:00,b,1
-- > 00:00:10,a,1

CREATE TABLE taken (note text);
INSERT INTO taken VALUES ('mine');
CREATE MATERIALIZED TABLE taken AS SELECT window_start, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end;
-- error: already exists

SELECT * FROM taken;
-- > note
-- > mine
