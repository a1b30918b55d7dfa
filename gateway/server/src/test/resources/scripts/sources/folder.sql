-- file: in/2.csv
-- | k,ts
-- | a,2026-03-02 00:00:01
CREATE TABLE s (k STRING, ts TIMESTAMP(3), origin STRING METADATA FROM 'file.name' VIRTUAL, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/in', 'format' = 'csv', 'source.monitor-interval' = '1 h');
CREATE MATERIALIZED TABLE t AS SELECT window_start, COUNT(*) AS n, MAX(origin) AS last_file
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end;
CALL weir.flush('t');

-- A flush looks at the folder at once. A new file counts even if its name comes first, and so does a row added to an old one.
-- file: in/1.csv
-- | k,ts
-- | b,2026-03-02 00:00:02
-- | c,not a time
-- file: in/2.csv
-- | k,ts
-- | a,2026-03-02 00:00:01
-- | d,2026-03-02 00:00:20
-- file: in/3.csv.gz
-- | not gzip
CALL weir.flush('t');
SELECT * FROM t;
-- > window_start,n,last_file
-- > 2026-03-02 00:00:00,2,2.csv
SELECT regexp_replace(position, '.*/', '') AS place FROM weir.rejected_rows WHERE name = 't' ORDER BY id;
-- > place
-- > "1.csv, line 3"
-- > 3.csv.gz

ALTER MATERIALIZED TABLE t SUSPEND;
-- file: in/4.csv
-- | k,ts
-- | late,2026-03-02 00:00:03
-- | e,2026-03-02 00:00:40
ALTER MATERIALIZED TABLE t RESUME;
CALL weir.flush('t');
SELECT rows_in, rows_too_late, rows_rejected FROM weir.status WHERE name = 't';
-- > rows_in,rows_too_late,rows_rejected
-- > 7,1,2
ALTER MATERIALIZED TABLE t REFRESH;
SELECT * FROM t ORDER BY 1;
-- > window_start,n,last_file
-- > 2026-03-02 00:00:00,3,4.csv
-- > 2026-03-02 00:00:20,1,2.csv

-- Another file takes the place of one that was read: its rows are new, and the windows of the old one are left alone.
-- file: in/1.csv
-- | k,ts
-- | f,2026-03-02 00:00:41
CALL weir.flush('t');
ALTER MATERIALIZED TABLE t REFRESH;
CALL weir.advance('t', '2026-03-02 00:01:00');
SELECT window_start::time AS start, n FROM t ORDER BY 1;
-- > start,n
-- > 00:00:00,3
-- > 00:00:20,1
-- > 00:00:40,2
