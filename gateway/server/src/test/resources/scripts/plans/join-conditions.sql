-- file: events.csv
-- | ts,id,k,v
-- | 2026-03-02 00:00:01,1,a,2000000000
-- | 2026-03-02 00:00:02,2,a,2000000000
-- | 2026-03-02 00:00:03,3,b,5
-- | 2026-03-02 00:00:04,4,b,7
CREATE TABLE events (ts TIMESTAMP(3), id INT, k STRING, v INT, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv');
CREATE TABLE lenient (ts TIMESTAMP(3), id INT, k STRING, v INT, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv', 'csv.ignore-parse-errors' = 'true');
CREATE TABLE limits (k text PRIMARY KEY, most integer);
INSERT INTO limits VALUES ('a', 2000000000), ('b', 1);

-- A sum of both sides' columns would wrap around to below zero.
SELECT a.id FROM events a JOIN events b ON a.k = b.k AND a.v + b.v < 0;
-- error: 4000000000 is out of range for INT

SELECT a.id FROM events a LEFT JOIN events b ON a.k = b.k AND a.v + b.v < 0;
-- error: 4000000000 is out of range for INT

SELECT a.id FROM events a LEFT JOIN events b
ON a.k = b.k AND a.v + b.v < 0 AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '5' SECOND;
-- error: 4000000000 is out of range for INT

SELECT e.id FROM (SELECT *, PROCTIME() AS seen FROM events) e
JOIN limits FOR SYSTEM_TIME AS OF e.seen AS l ON e.k = l.k AND e.v + l.most < 0;
-- error: 4000000000 is out of range for INT

SELECT * FROM events MATCH_RECOGNIZE (PARTITION BY k ORDER BY ts MEASURES b.id AS id PATTERN (a b) DEFINE b AS a.v + b.v < 0);
-- error: 4000000000 is out of range for INT

SELECT * FROM events MATCH_RECOGNIZE (PARTITION BY k ORDER BY ts MEASURES a.id + b.id AS ids PATTERN (a b) DEFINE b AS b.v - a.v > 0);
-- > k,ids
-- > b,7

-- Where bad rows are set aside, so is a pair on which the condition fails.
CREATE MATERIALIZED TABLE timely AS
SELECT a.id AS l, b.id AS r FROM lenient a JOIN lenient b
ON a.k = b.k AND a.id < b.id AND a.v + b.v > 0 AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '5' SECOND;
CREATE MATERIALIZED TABLE windowed AS
SELECT a.id AS l, b.id AS r FROM TUMBLE(TABLE lenient, DESCRIPTOR(ts), INTERVAL '1' MINUTE) a
LEFT JOIN TUMBLE(TABLE lenient, DESCRIPTOR(ts), INTERVAL '1' MINUTE) b
ON a.k = b.k AND a.id < b.id AND a.v + b.v > 0 AND a.window_start = b.window_start AND a.window_end = b.window_end;

SELECT * FROM timely;
-- > l,r
-- > 3,4

SELECT * FROM windowed ORDER BY l;
-- > l,r
-- > 1,
-- > 2,
-- > 3,4
-- > 4,

SELECT name, reason LIKE '%4000000000 is out of range%' AS named FROM weir.rejected_rows ORDER BY name;
-- > name,named
-- > timely,t
-- > windowed,t

-- Sessions that end together but begin apart are different windows.
CREATE TABLE visits (ts TIMESTAMP(3), k STRING, WATERMARK FOR ts AS ts);
CREATE TABLE orders (ts TIMESTAMP(3), k STRING, WATERMARK FOR ts AS ts);
INSERT INTO visits VALUES ('2026-03-02 00:00:01', 'apart'), ('2026-03-02 00:00:05', 'apart'), ('2026-03-02 00:00:05', 'same');
INSERT INTO orders VALUES ('2026-03-02 00:00:05', 'apart'), ('2026-03-02 00:00:05', 'same');

SELECT v.k FROM (SELECT window_start, window_end, k FROM SESSION(TABLE visits PARTITION BY k, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, k) v
JOIN (SELECT window_start, window_end, k FROM SESSION(TABLE orders PARTITION BY k, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, k) o
ON v.k = o.k AND v.window_start = o.window_start AND v.window_end = o.window_end;
-- > k
-- > same
