CREATE TABLE s (k INT, ts TIMESTAMP(3), read_at AS PROCTIME(), WATERMARK FOR ts AS ts);
CREATE TABLE other (k INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE TABLE offers (k int, expires timestamptz);
CREATE VIEW recent AS SELECT `k`, ts FROM s WHERE ts > LOCALTIMESTAMP - INTERVAL '1' HOUR;

CREATE MATERIALIZED TABLE t AS SELECT k FROM s WHERE ts > NOW() - INTERVAL '5' SECOND;
-- error: can't choose its rows by the clock
CREATE MATERIALIZED TABLE t AS SELECT k FROM s WHERE k = 1 OR CAST(ts AS DATE) = CURRENT_DATE;
-- error: Put the condition in the query that reads the table
CREATE MATERIALIZED TABLE t AS SELECT k FROM s WHERE k > UNIX_TIMESTAMP() - 60;
-- error: by the clock
CREATE MATERIALIZED TABLE t AS SELECT k FROM s WHERE ts > read_at - INTERVAL '5' SECOND;
-- error: by the clock
CREATE MATERIALIZED TABLE t AS SELECT k FROM s WHERE AFTER_HOURS(NOW(), 'UTC');
-- error: by the clock
CREATE MATERIALIZED TABLE t AS
SELECT window_start, COUNT(*) AS n FROM TUMBLE(TABLE recent, DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end;
-- error: by the clock
CREATE MATERIALIZED TABLE t AS
SELECT window_start, COUNT(*) AS n FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' MINUTE)
GROUP BY window_start, window_end HAVING window_end > CURRENT_TIMESTAMP - INTERVAL '1' DAY;
-- error: by the clock
CREATE MATERIALIZED TABLE t AS SELECT k, MAX(ts) AS latest FROM s GROUP BY k HAVING MAX(ts) < LOCALTIMESTAMP - INTERVAL '5' MINUTE;
-- error: by the clock
CREATE MATERIALIZED TABLE t AS SELECT k, COUNT(*) FILTER (WHERE ts > NOW() - INTERVAL '1' HOUR) AS n FROM s GROUP BY k;
-- error: by the clock
CREATE MATERIALIZED TABLE t AS SELECT k, SUM(CASE WHEN ts > NOW() - INTERVAL '1' HOUR THEN 1 END) AS n FROM s GROUP BY k;
-- error: by the clock
CREATE MATERIALIZED TABLE t AS
WITH aged AS (SELECT k, ts, TIMESTAMPDIFF(SECOND, ts, LOCALTIMESTAMP) AS age FROM s)
SELECT window_start, k FROM TUMBLE(TABLE aged, DESCRIPTOR(ts), INTERVAL '1' MINUTE) WHERE age < 60;
-- error: by the clock
CREATE MATERIALIZED TABLE t AS SELECT s.k FROM s JOIN other AS o ON o.k = s.k AND (o.ts > NOW() OR s.ts > o.ts);
-- error: by the clock
CREATE MATERIALIZED TABLE t AS SELECT s.k, expires FROM s LEFT JOIN offers AS o ON o.k = s.k AND s.ts > NOW();
-- error: by the clock
CREATE MATERIALIZED TABLE t AS
SELECT * FROM other MATCH_RECOGNIZE (PARTITION BY k ORDER BY ts MEASURES A.ts AS seen PATTERN (A) DEFINE A AS A.ts > LOCALTIMESTAMP);
-- error: by the clock

-- The clock may be shown, and may judge a row that is looked up. The time of reading is a fact about the row.
INSERT INTO offers VALUES (1, '2000-01-01'), (2, '2999-01-01');
INSERT INTO s VALUES (1, '2000-01-01'), (2, now() AT TIME ZONE 'UTC');
CREATE MATERIALIZED TABLE t AS
SELECT s.k, NOW() AS written FROM s JOIN offers AS o ON o.k = s.k
WHERE o.expires > NOW() AND o.expires > s.read_at AND EXTRACT(YEAR FROM s.read_at) > 2000;
CALL weir.flush('t');
SELECT k FROM t;
-- > k
-- > 2

-- A SELECT has one moment.
SELECT k FROM recent;
-- > k
-- > 2
