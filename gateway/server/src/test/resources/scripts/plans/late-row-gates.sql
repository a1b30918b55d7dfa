-- No operator drops a late row without a record, and the record has the columns that the query never read.
-- file: events.csv
-- | ts,k,v,note
-- | 2026-03-02 00:00:01,a,1,first
-- | 2026-03-02 00:00:20,a,2,ahead
-- | 2026-03-02 00:00:02,b,4,late
-- | 2026-03-02 00:00:21,b,8,last
CREATE TABLE events (ts TIMESTAMP(3), k STRING, v INT, note STRING, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv', 'source.replay' = 'true');

CREATE MATERIALIZED TABLE top AS
SELECT window_start, k FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY v DESC) AS place FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)))
WHERE place = 1;
SELECT window_start::time AS start, k FROM top ORDER BY 1;
-- > start,k
-- > 00:00:00,a
-- > 00:00:20,b

SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'top' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:02,00:00:20,late

CREATE MATERIALIZED TABLE firsts AS
SELECT window_start, k, v FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end, k ORDER BY ts) AS place FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)))
WHERE place = 1;
SELECT sum(v) FROM firsts;
-- > sum
-- > 11

SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'firsts' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:02,00:00:20,late

CREATE MATERIALIZED TABLE recent AS
SELECT ts, SUM(v) OVER (ORDER BY ts RANGE INTERVAL '10' SECOND PRECEDING) AS total FROM events;
SELECT total FROM recent ORDER BY ts;
-- > total
-- > 1
-- > 2
-- > 10

SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'recent' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:02,00:00:20,late

CREATE MATERIALIZED TABLE once AS
SELECT k, v FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts) AS place FROM events) WHERE place = 1;
SELECT * FROM once ORDER BY k;
-- > k,v
-- > a,1
-- > b,8

SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'once' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:02,00:00:20,late

CREATE MATERIALIZED TABLE visits AS
SELECT window_start, k, v FROM TABLE(SESSION(TABLE events PARTITION BY k, DESCRIPTOR(ts), INTERVAL '5' SECOND));
SELECT sum(v) FROM visits;
-- > sum
-- > 11

SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'visits' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:02,00:00:20,late

-- A row that a HOP, a ROLLUP or UNNEST repeats is still recorded once.
CREATE MATERIALIZED TABLE repeated AS
SELECT window_start, k, COUNT(*) AS n
FROM TABLE(HOP(TABLE events, DESCRIPTOR(ts), INTERVAL '5' SECOND, INTERVAL '10' SECOND))
WHERE ts < window_end GROUP BY window_start, window_end, ROLLUP(k);
SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'repeated' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:02,00:00:20,late

CREATE VIEW twice AS SELECT ts, part FROM events CROSS JOIN UNNEST(ARRAY[v, v]) AS parts (part);
CREATE MATERIALIZED TABLE unnested AS
SELECT window_start, SUM(part) AS total FROM TABLE(TUMBLE(TABLE twice, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end;
SELECT total FROM unnested ORDER BY window_start;
-- > total
-- > 2
-- > 20

SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'unnested' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:02,00:00:20,late

CREATE TABLE owners (k text PRIMARY KEY, owner text, least int);
INSERT INTO owners VALUES ('a', 'Ann', 0), ('b', 'Bo', 0);
CREATE VIEW owned AS SELECT e.ts, o.owner FROM (SELECT *, PROCTIME() AS seen FROM events) e
JOIN owners FOR SYSTEM_TIME AS OF e.seen AS o ON e.k = o.k AND e.v > o.least;
CREATE MATERIALIZED TABLE per_owner AS
SELECT window_start, owner, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE owned, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, owner;
SELECT owner, n FROM per_owner ORDER BY window_start, owner;
-- > owner,n
-- > Ann,1
-- > Ann,1
-- > Bo,1

SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'per_owner' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:02,00:00:20,late
