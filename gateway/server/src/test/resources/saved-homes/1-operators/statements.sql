-- What 0.1.0 was given. Each stream's folder held its rows of "events" with an id below 50, and each table was flushed.
CREATE TABLE events AS
SELECT id, 'k' || id % 3 AS k, id * id % 11 AS v, timestamp '2026-03-02' + id * interval '1 s' AS ts
FROM generate_series(0, 99) id;
CREATE TABLE evens (id INT, k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND)
WITH ('connector' = 'filesystem', 'path' = '${folder}/evens', 'format' = 'csv', 'source.monitor-interval' = '500 ms');
CREATE TABLE odds (id INT, k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND)
WITH ('connector' = 'filesystem', 'path' = '${folder}/odds', 'format' = 'csv', 'source.monitor-interval' = '500 ms');

CREATE MATERIALIZED TABLE summed AS
SELECT id, total, SUM(total) OVER w AS totals, APPROX_DISTINCT(v) OVER w AS kinds,
       APPROX_PERCENTILE(v, 0.5) OVER w AS median, LAST_N(v, 2, ts) OVER w AS latest
FROM (SELECT *, SUM(v) OVER (PARTITION BY k ORDER BY ts RANGE INTERVAL '20' SECOND PRECEDING) AS total FROM evens)
WINDOW w AS (ORDER BY ts ROWS UNBOUNDED PRECEDING);

CREATE MATERIALIZED TABLE counted AS
SELECT k, window_index, id FROM COUNT_HOP(TABLE evens PARTITION BY k, 2, 4, DESCRIPTOR(ts));

CREATE MATERIALIZED TABLE once AS
SELECT id FROM DEDUPLICATE(TABLE evens PARTITION BY k, INTERVAL '20' SECOND, DESCRIPTOR(ts));

SET 'parallelism.default' = '2';

CREATE MATERIALIZED TABLE nearby AS
SELECT e.id AS even, o.id AS odd
FROM evens e FULL JOIN odds o ON e.k = o.k AND e.v < o.v AND o.ts BETWEEN e.ts AND e.ts + INTERVAL '15' SECOND;

CREATE MATERIALIZED TABLE paired AS
SELECT e.id AS even, o.id AS odd
FROM (SELECT * FROM TUMBLE(TABLE evens, DESCRIPTOR(ts), INTERVAL '30' SECOND)) e
FULL JOIN (SELECT * FROM TUMBLE(TABLE odds, DESCRIPTOR(ts), INTERVAL '30' SECOND)) o
ON e.v = o.v AND e.window_start = o.window_start AND e.window_end = o.window_end;

CREATE MATERIALIZED TABLE listed AS
SELECT window_start, k, LISTAGG(CAST(id AS STRING)) AS ids, COUNT(DISTINCT v) AS kinds, LAST_N(v, 2, ts) AS latest
FROM HOP(TABLE evens, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '30' SECOND)
GROUP BY window_start, window_end, k;
