CREATE TABLE s (k INT, amount INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE TABLE d (k int, name text);
CREATE TABLE e (k int, title text);
INSERT INTO d VALUES (1, 'one');

-- A branch is added, and then its payment. The window is corrected in place, as one without a join is.
CREATE MATERIALIZED TABLE totals WITH ('allowed-lateness' = '1 h') AS
SELECT window_start, d.name, SUM(amount) AS total
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' MINUTE) AS w JOIN d ON d.k = w.k
GROUP BY window_start, window_end, d.name;
INSERT INTO s VALUES (1, 10, '2026-03-02 09:00:10'), (1, 1, '2026-03-02 09:05:00');
CALL weir.flush('totals');
INSERT INTO d VALUES (2, 'two');
INSERT INTO s VALUES (2, 20, '2026-03-02 09:00:20'), (1, 5, '2026-03-02 09:00:30');
CALL weir.flush('totals');
SELECT * FROM totals ORDER BY name;
-- > window_start,name,total
-- > 2026-03-02 09:00:00,one,15
-- > 2026-03-02 09:00:00,two,20

-- A materialized table is looked up like any other, here for a session.
CREATE MATERIALIZED TABLE visits AS
SELECT window_start, window_end, w.k, COUNT(*) AS n
FROM SESSION(TABLE s PARTITION BY k, DESCRIPTOR(ts), INTERVAL '1' MINUTE) AS w
JOIN (SELECT total, name FROM totals) AS t ON t.total = w.amount
GROUP BY window_start, window_end, w.k;
CALL weir.advance('visits', '2026-03-03');
SELECT k, n FROM visits;
-- > k,n
-- > 2,1
CREATE MATERIALIZED TABLE named_visits AS
SELECT window_start, window_end, w.k, MAX(name) AS name, COUNT(*) AS n
FROM SESSION(TABLE s PARTITION BY k, DESCRIPTOR(ts), INTERVAL '1' MINUTE) AS w JOIN d ON d.k = w.k
GROUP BY window_start, window_end, w.k;
CALL weir.advance('named_visits', '2026-03-03');
ALTER MATERIALIZED TABLE named_visits REFRESH;
SELECT name, n FROM named_visits ORDER BY window_start;
-- > name,n
-- > one,2
-- > two,1
-- > one,1

CREATE MATERIALIZED TABLE t AS SELECT k FROM s UNION ALL SELECT k FROM d;
-- error: write the UNION in a PostgreSQL view
CREATE MATERIALIZED TABLE t AS SELECT k FROM s WHERE EXISTS (SELECT 1 FROM d WHERE d.k = s.k);
-- error: Join it instead of EXISTS, IN or a subquery
CREATE MATERIALIZED TABLE t AS SELECT k FROM s WHERE k NOT IN (SELECT k FROM d);
-- error: would read the table "d" just once
CREATE MATERIALIZED TABLE t AS SELECT k, (SELECT MAX(name) FROM d WHERE d.k = s.k) AS name FROM s;
-- error: would read the table "d" just once
CREATE MATERIALIZED TABLE t AS SELECT s.k, n FROM s JOIN (SELECT k, COUNT(*) AS n FROM d GROUP BY k) AS c ON c.k = s.k;
-- error: join a PostgreSQL view that does so
CREATE MATERIALIZED TABLE t AS
SELECT s.k, title FROM s LEFT JOIN (SELECT d.k, title FROM d JOIN e ON e.k = d.k) AS c ON c.k = s.k;
-- error: join a PostgreSQL view that does so
CREATE MATERIALIZED TABLE t AS SELECT s.k, name FROM s JOIN d ON d.k < s.k;
-- error: Join by an equality with a bare column
CREATE MATERIALIZED TABLE t AS SELECT s.k, name FROM s JOIN d ON ABS(d.k) = s.k;
-- error: Join by an equality with a bare column
CREATE MATERIALIZED TABLE t AS SELECT s.k, name FROM s, d;
-- error: add a WATERMARK to its CREATE TABLE
CREATE MATERIALIZED TABLE t AS SELECT s.k, name FROM d LEFT JOIN s ON d.k = s.k;
-- error: Write stream LEFT JOIN table
CREATE MATERIALIZED TABLE t AS SELECT s.k, name FROM s FULL JOIN d ON d.k = s.k;
-- error: Write stream LEFT JOIN table
CREATE MATERIALIZED TABLE t AS
SELECT name, SUM(n) AS n FROM (SELECT k, COUNT(*) AS n FROM s GROUP BY k) AS c JOIN d ON d.k = c.k GROUP BY name;
-- error: can't join the table "d" to rows that change

-- A SELECT answers over the rows present now, so it may use a table in any way.
SELECT COUNT(*) AS n FROM `s` WHERE k IN (SELECT k FROM d WHERE name = 'one');
-- > n
-- > 3

-- Files that are declared as read once may stand beside a live stream.
-- file: old.csv
-- | 2,7,2026-03-01 00:00:00
CREATE TABLE history (k INT, amount INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/old.csv');
CREATE MATERIALIZED TABLE everything AS
SELECT name, amount FROM history AS h JOIN d ON d.k = h.k UNION ALL SELECT name, amount FROM s JOIN d ON d.k = s.k;
CALL weir.flush('everything');
SELECT sum(amount) FROM everything WHERE name = 'two';
-- > sum
-- > 27
CREATE MATERIALIZED TABLE t AS
SELECT s.k, name FROM s JOIN (SELECT h.k, name FROM history AS h LEFT JOIN d ON d.k = h.k) AS old_rows ON old_rows.k = s.k;
-- error: Join the table to the live stream, not to the files

CREATE MATERIALIZED TABLE t FRESHNESS = INTERVAL '5' SECOND AS SELECT k, COUNT(*) AS n FROM d GROUP BY k;
-- error: FRESHNESS can't be kept
CREATE MATERIALIZED TABLE t FRESHNESS = INTERVAL '5' SECOND AS SELECT name FROM totals;
-- error: add a WATERMARK to its CREATE TABLE
CREATE MATERIALIZED TABLE t AS SELECT k FROM d;
SHOW CREATE MATERIALIZED TABLE t;
-- > result
-- > "CREATE MATERIALIZED TABLE `weir`.`public`.`t`
-- > AS SELECT k FROM `weir`.`public`.d"
CREATE MATERIALIZED TABLE fresh FRESHNESS = INTERVAL '5' SECOND AS SELECT k FROM s;
ALTER MATERIALIZED TABLE fresh AS SELECT k FROM d;
-- error: FRESHNESS can't be kept

-- A watermark doesn't make a stream of a jdbc table, so the hints don't ask for one.
CREATE TABLE calls (k int, ts timestamp(3));
CREATE TABLE remote_calls (k INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH (${jdbc}, 'table-name' = 'calls');
CREATE MATERIALIZED TABLE callers AS SELECT k FROM s UNION ALL SELECT k FROM remote_calls;
-- error: send them to a stored stream or a Kafka topic
CREATE MATERIALIZED TABLE callers FRESHNESS = INTERVAL '5' SECOND AS SELECT k FROM remote_calls;
-- error: unless it is a jdbc table
