-- A keyed target must hold the query's key.
CREATE TABLE s (u STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE VIEW counts AS SELECT window_start, window_end, u, COUNT(*) AS n, SUM(v) AS total
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, u;
CREATE TABLE t (window_start timestamp, window_end timestamp, u text, n bigint, note text DEFAULT 'new',
  UNIQUE (window_start, window_end, u), UNIQUE (window_end, u), UNIQUE (window_start, u, n));

CREATE TABLE starts (window_start timestamp PRIMARY KEY, u text, n bigint);
CREATE TABLE by_start (window_start TIMESTAMP(3), u STRING, n BIGINT, PRIMARY KEY (window_start) NOT ENFORCED)
WITH (${jdbc}, 'table-name' = 'starts');
INSERT INTO by_start SELECT window_start, u, n FROM counts;
-- error: The key (window_start) of "by_start" leaves out "u", which is part of the query's key.
INSERT INTO by_start (window_start, n) SELECT window_start, n FROM counts;
-- error: leaves out "u"
-- error: Select it as it is
INSERT INTO by_start SELECT a.ts, a.u, b.v FROM s a LEFT JOIN s b ON a.v = b.v;
-- error: nothing makes a row unique
CREATE TABLE topic (window_start TIMESTAMP(3), u STRING, n BIGINT, PRIMARY KEY (u) NOT ENFORCED)
WITH ('connector' = 'upsert-kafka', 'topic' = 't', 'properties.bootstrap.servers' = '', 'key.format' = 'json', 'value.format' = 'json');
INSERT INTO topic SELECT window_start, u, n FROM counts;
-- error: The key (u) of "topic" leaves out "window_start"
CREATE TABLE by_count (window_start TIMESTAMP(3), u STRING, n BIGINT, PRIMARY KEY (window_start, u, n) NOT ENFORCED)
WITH (${jdbc}, 'table-name' = 't', 'allowed-lateness' = '1 min');
INSERT INTO by_count SELECT window_start, u, n FROM counts;
-- error: has "n", which is no part of the query's key

-- A union or a join of aggregates has no key of its own, but must not lose theirs.
CREATE TABLE void (window_start TIMESTAMP(3), u STRING, n BIGINT, PRIMARY KEY (window_start, u) NOT ENFORCED)
WITH ('connector' = 'blackhole');
CREATE VIEW gains AS SELECT window_start, window_end, u, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND) WHERE v > 0 GROUP BY window_start, window_end, u;
INSERT INTO void SELECT window_start, u, n FROM counts UNION ALL SELECT window_start, u, n FROM gains;
-- error: does not tell the branches of the UNION ALL apart
INSERT INTO void SELECT window_start, 'all', n FROM counts UNION ALL SELECT window_start, 'gains', n FROM gains;
-- error: leaves out "u", which tells the query's results apart
INSERT INTO void SELECT a.window_start, 'both', a.n + b.n FROM counts a JOIN gains b
ON a.u = b.u AND a.window_start = b.window_start AND a.window_end = b.window_end;
-- error: leaves out "u"
INSERT INTO void SELECT window_start, part, n FROM counts, UNNEST(ARRAY['x', 'y']) AS parts (part);
-- error: leaves out "u"
EXPLAIN INSERT INTO void
SELECT window_start, 'all', n FROM counts WHERE u = 'a' UNION ALL SELECT window_start, 'gains', n FROM gains WHERE u = 'a';
EXPLAIN INSERT INTO void SELECT COALESCE(a.window_start, b.window_start), COALESCE(a.u, b.u), a.n FROM counts a FULL JOIN gains b
ON a.u = b.u AND a.window_start = b.window_start AND a.window_end = b.window_end;
EXPLAIN INSERT INTO void SELECT a.window_start, b.u, a.n FROM counts a JOIN gains b
ON a.u = b.u AND a.window_start = b.window_start AND a.window_end = b.window_end;

-- The window's end may be in the key, and a row that a correction takes out of the result is deleted.
CREATE TABLE by_both (window_start TIMESTAMP(3), window_end TIMESTAMP(3), u STRING, n BIGINT,
  PRIMARY KEY (window_start, window_end, u) NOT ENFORCED)
WITH (${jdbc}, 'table-name' = 't', 'allowed-lateness' = '1 min');
INSERT INTO by_both SELECT window_start, window_end, u, COUNT(*)
FROM SESSION(TABLE s PARTITION BY u, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, u;
-- error: has "window_end", which is no part of the query's key
INSERT INTO by_both SELECT window_start, window_end, u, n FROM counts WHERE total > 0;
INSERT INTO s VALUES ('a', 1, '2026-03-02 00:00:01'), ('b', 1, '2026-03-02 00:00:02'), ('c', 1, '2026-03-02 00:00:03');
CALL weir.advance('by_both', '2026-03-02 00:00:10');
UPDATE t SET note = 'seen';
ALTER TABLE t ADD CHECK (u <> 'c' OR n < 2);
INSERT INTO s VALUES ('a', 1, '2026-03-02 00:00:04'), ('b', -1, '2026-03-02 00:00:05'), ('c', 1, '2026-03-02 00:00:06');
CALL weir.flush('by_both');
SELECT u, n, note FROM t;
-- > u,n,note
-- > a,2,seen
SELECT raw::jsonb ->> 'u' AS u FROM weir.rejected_rows WHERE name = 'by_both';
-- > u
-- > c
STOP JOB 'by_both';

-- A window's end tells its start, and the rows of a Top-N are unique without their rank.
TRUNCATE t;
CREATE TABLE by_end (window_end TIMESTAMP(0), u STRING, n BIGINT, PRIMARY KEY (window_end, u) NOT ENFORCED)
WITH (${jdbc}, 'table-name' = 't');
INSERT INTO by_end SELECT window_end, u, r FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY u) AS r FROM counts) WHERE r <= 2;
CALL weir.advance('by_end', '2026-03-02 00:00:10');
SELECT window_end, u, n FROM t ORDER BY u;
-- > window_end,u,n
-- > 2026-03-02 00:00:10,a,1
-- > 2026-03-02 00:00:10,b,2
STOP JOB 'by_end';

-- A cast must not make two keys one, in the declaration or in the table.
CREATE TABLE days (day date PRIMARY KEY, n bigint);
CREATE TABLE by_day (`day` DATE, n BIGINT, PRIMARY KEY (`day`) NOT ENFORCED) WITH (${jdbc}, 'table-name' = 'days');
CREATE TABLE by_time (`day` TIMESTAMP(3), n BIGINT, PRIMARY KEY (`day`) NOT ENFORCED) WITH (${jdbc}, 'table-name' = 'days');
CREATE TABLE times AS SELECT * FROM (VALUES (TIMESTAMP '2026-03-02 00:00:00'), (TIMESTAMP '2026-03-02 01:00:00')) v (ts);
INSERT INTO by_day SELECT ts, COUNT(*) FROM times GROUP BY ts;
-- error: The result's "day" would be rounded as DATE
INSERT INTO by_time SELECT ts, COUNT(*) FROM times GROUP BY ts;
-- error: its columns would round the key
INSERT INTO by_day SELECT FLOOR(ts TO DAY), COUNT(*) FROM times GROUP BY FLOOR(ts TO DAY);
SELECT * FROM days;
-- > day,n
-- > 2026-03-02,2

-- A plain GROUP BY updates its rows in place, and needs a key to do it by.
CREATE TABLE sums (u text PRIMARY KEY, total int, note text DEFAULT 'new');
CREATE TABLE by_user (u STRING, total INT, PRIMARY KEY (u) NOT ENFORCED) WITH (${jdbc}, 'table-name' = 'sums');
CREATE TABLE unkeyed (u STRING, total INT) WITH (${jdbc}, 'table-name' = 'sums');
INSERT INTO unkeyed SELECT u, SUM(v) FROM s GROUP BY u;
-- error: This query updates its rows, and "unkeyed" can only be appended to.
INSERT INTO by_user SELECT u, SUM(v) FROM s GROUP BY u HAVING SUM(v) > 0;
CALL weir.flush('by_user');
UPDATE sums SET note = 'seen';
INSERT INTO s VALUES ('a', 5, '2026-03-02 00:00:11'), ('c', 2147483647, '2026-03-02 00:00:12'), ('d', 1, '2026-03-02 00:00:13');
CALL weir.flush('by_user');
SELECT * FROM sums ORDER BY u;
-- > u,total,note
-- > a,7,seen
-- > d,1,new
STOP JOB 'by_user';

-- A stream of changes keeps a copy up to date.
-- file: changes/1.json
-- | {"before": null, "after": {"u": "a", "total": 1}, "op": "c"}
-- | {"before": null, "after": {"u": "b", "total": 2}, "op": "c"}
-- | {"before": {"u": "a", "total": 1}, "after": {"u": "a", "total": 5}, "op": "u"}
-- | {"before": {"u": "b", "total": 2}, "after": null, "op": "d"}
TRUNCATE sums;
CREATE TABLE changes (u STRING, total INT, PRIMARY KEY (u) NOT ENFORCED)
WITH ('connector' = 'filesystem', 'path' = '${dir}/changes', 'format' = 'debezium-json', 'source.monitor-interval' = '1 s');
INSERT INTO by_user SELECT * FROM changes;
CALL weir.flush('by_user');
SELECT u, total FROM sums;
-- > u,total
-- > a,5
