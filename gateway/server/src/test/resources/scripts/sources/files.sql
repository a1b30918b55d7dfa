-- file: rows.csv
-- | 2026-03-02 00:01:40,1
-- | 2026-03-02 00:00:01,1
-- | ,1
CREATE TABLE s (ts TIMESTAMP(3), v INT, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/rows.csv', 'format' = 'csv');
SELECT COUNT(*) FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end;
-- error: rows.csv, line 3: The event time is missing.
-- error: 'csv.ignore-parse-errors' = 'true'

CREATE TABLE bad (ts TIMESTAMP(3)) WITH ('connector' = 'filesystem', 'path' = '${dir}', 'format' = 'csv', 'source.reply' = 'true');
-- error: Did you mean "source.replay"?
CREATE TABLE bad (ts TIMESTAMP(3))
WITH ('connector' = 'filesystem', 'path' = '${dir}', 'format' = 'csv', 'source.replay' = 'true', 'source.monitor-interval' = '1 s');
-- error: both replayed and followed
