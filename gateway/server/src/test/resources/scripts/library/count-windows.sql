-- file: rows.csv
-- | 2026-03-02 00:00:01,a,1
-- | 2026-03-02 00:00:04,a,4
-- | 2026-03-02 00:00:02,a,2
-- | 2026-03-02 00:00:02,a,3
-- | 2026-03-02 00:00:05,a,5
-- | 2026-03-02 00:00:05,b,
-- | 2026-03-02 00:00:06,a,6
-- | 2026-03-02 00:00:07,a,7
CREATE TABLE t (ts TIMESTAMP(3), k STRING, v INT, read_at AS PROCTIME(), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/rows.csv', 'format' = 'csv');

-- Rows count in event-time order, and the end of input writes the short windows.
SELECT k, window_index, window_rows, v, ARRAY_SUM(v) AS total, ARRAY_AVG(v) AS mean, rowtime
FROM COUNT_TUMBLE(TABLE t PARTITION BY k, 3, DESCRIPTOR(ts)) ORDER BY k, window_index;
-- > k,window_index,window_rows,v,total,mean,rowtime
-- > a,0,3,"{1,2,3}",6,2,2026-03-02 00:00:02
-- > a,1,3,"{4,5,6}",15,5,2026-03-02 00:00:06
-- > a,2,1,{7},7,7,9999-01-01 00:00:00
-- > b,0,1,{NULL},,,9999-01-01 00:00:00

-- A sliding window is short only if it has rows that no other has held.
CREATE VIEW a AS SELECT ts, v FROM t WHERE k = 'a';
SELECT 2 AS slide, v FROM COUNT_HOP(TABLE a, 2, 4, DESCRIPTOR(ts), 'first')
UNION ALL SELECT 1, v FROM COUNT_HOP(TABLE a, 1, 6, DESCRIPTOR(ts), 'second') ORDER BY slide, v;
-- > slide,v
-- > 1,"{1,2,3,4,5,6}"
-- > 1,"{2,3,4,5,6,7}"
-- > 2,"{1,2,3,4}"
-- > 2,"{3,4,5,6}"
-- > 2,"{5,6,7}"

-- Live, the seventh row waits, through a restore too, and a row behind the watermark is recorded.
CREATE TABLE s (ts TIMESTAMP(3), v INT, WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE threes AS
SELECT window_index, ARRAY_SUM(v) AS total FROM COUNT_TUMBLE(TABLE s, 3, DESCRIPTOR(ts));
INSERT INTO s SELECT timestamp '2026-03-02' + make_interval(secs => v), v FROM generate_series(1, 7) AS v;
INSERT INTO s VALUES ('2026-03-02 00:00:02', 100);
CALL weir.advance('threes', TIMESTAMP '2026-03-02 00:01:00');
SELECT * FROM threes ORDER BY 1;
-- > window_index,total
-- > 0,6
-- > 1,15
SELECT data->>'v' AS v FROM weir.late_rows WHERE name = 'threes';
-- > v
-- > 100
ALTER MATERIALIZED TABLE threes SUSPEND;
ALTER MATERIALIZED TABLE threes RESUME;
INSERT INTO s VALUES ('2026-03-02 00:02:00', 8), ('2026-03-02 00:02:00', 9), ('2026-03-02 00:03:00', 10);
CALL weir.flush('threes');
SELECT total FROM threes WHERE window_index >= 2;
-- > total
-- > 24

SELECT * FROM COUNT_TUMBLE(TABLE t, 0, DESCRIPTOR(ts));
-- error: COUNT_TUMBLE needs a size that is a constant whole number from 1 to 100000
SELECT * FROM COUNT_HOP(TABLE t, 5, 4, DESCRIPTOR(ts));
-- error: COUNT_HOP needs a slide that is a constant whole number from 1 to 4
SELECT * FROM COUNT_TUMBLE(TABLE t, 3, DESCRIPTOR(read_at));
-- error: a time column with a WATERMARK, which read_at lacks
