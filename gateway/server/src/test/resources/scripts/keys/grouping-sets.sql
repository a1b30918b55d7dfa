-- file: events.csv
-- | ts,k,j
-- | 2026-03-02 00:00:01,a,x
-- | 2026-03-02 00:00:02,,x
-- | 2026-03-02 00:00:03,a,y
CREATE TABLE events (ts TIMESTAMP(3), k STRING, j STRING, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/events.csv', 'format' = 'csv', 'csv.null-literal' = '');

-- The NULL group and the total are both kept.
CREATE MATERIALIZED TABLE rolled AS
SELECT window_start, k, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, ROLLUP(k);
SELECT k, grouping_id, n FROM rolled ORDER BY grouping_id, k;
-- > k,grouping_id,n
-- > a,0,2
-- > ,0,1
-- > ,1,3

SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'rolled' AND indexdef LIKE '%UNIQUE%';
-- > key
-- > "window_start, k, grouping_id"

CREATE MATERIALIZED TABLE marked AS
SELECT window_start, k, GROUPING(k) AS total, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, ROLLUP(k);
SELECT * FROM marked ORDER BY total, k;
-- > window_start,k,total,n
-- > 2026-03-02 00:00:00,a,0,2
-- > 2026-03-02 00:00:00,,0,1
-- > 2026-03-02 00:00:00,,1,3

SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'marked' AND indexdef LIKE '%UNIQUE%';
-- > key
-- > "window_start, k, total"

-- One GROUPING does not tell four sets apart.
CREATE MATERIALIZED TABLE cubed AS
SELECT window_start, k, j, GROUPING(k) AS no_k, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, CUBE(k, j);
SELECT count(*), count(DISTINCT grouping_id) AS sets FROM cubed;
-- > count,sets
-- > 8,4

CREATE MATERIALIZED TABLE unwindowed AS
SELECT k, COUNT(*) AS n FROM events GROUP BY ROLLUP(k);
SELECT substring(indexdef FROM '\((.*)\)') AS key FROM pg_indexes WHERE tablename = 'unwindowed' AND indexdef LIKE '%UNIQUE%';
-- > key
-- > "k, grouping_id"
