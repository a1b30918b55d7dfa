-- What 0.1.0 was given. The folder held one file, with the row a,10:00:01.25,2026-03-02 00:00:01.
CREATE TABLE shifts (k STRING, began TIME(3), ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${folder}/shifts', 'format' = 'csv', 'source.monitor-interval' = '500 ms');

CREATE MATERIALIZED TABLE latest AS
SELECT began, MAX(CAST(ts AS TIME(3))) AS seen, COUNT(*) AS n FROM shifts GROUP BY began;

CALL weir.flush('latest');
ALTER MATERIALIZED TABLE latest SUSPEND;
