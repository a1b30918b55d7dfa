-- file: rows.csv
-- | 1,HN01,2.50,2026-03-02 00:00:01
CREATE TABLE txns (userId BIGINT, branch STRING, amount DECIMAL(12, 2), ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/rows.csv');
CREATE TABLE plain (k STRING, ts TIMESTAMP(3)) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/rows.csv');

SELECT * FROM TABLE(TUMBLE(TABLE plain, DESCRIPTOR(ts), INTERVAL '5' MINUTE));
-- error: The window's time column has no watermark.
SELECT k, COUNT(*) FROM plain GROUP BY k, TUMBLE(ts, INTERVAL '5' MINUTE);
-- error: WATERMARK FOR
SELECT * FROM TABLE(TUMBLE(TABLE txns, DESCRIPTOR(branch), INTERVAL '5' MINUTE));
-- error: is of type STRING, not a timestamp
SELECT * FROM TABLE(TUMBLE(TABLE txns, DESCRIPTOR(tss), INTERVAL '5' MINUTE));
-- error: Did you mean "ts"?
SELECT * FROM TABLE(TUMBLE(txns, DESCRIPTOR(ts), INTERVAL '5' MINUTE));
-- error: TUMBLE does not take these arguments.
SELECT * FROM TABLE(TUMBLE(TABLE txns, ts, INTERVAL '5' MINUTE));
-- error: DESCRIPTOR(time_column)
SELECT * FROM TABLE(HOP(TABLE txns, DESCRIPTOR(ts), INTERVAL '5' MINUTE));
-- error: slide, size
SELECT * FROM TABLE(TUMBEL(TABLE txns, DESCRIPTOR(ts), INTERVAL '5' MINUTE));
-- error: Did you mean "TUMBLE"?
SELECT * FROM TABLE(TUMBLE(TABLE txns, DESCRIPTOR(ts), INTERVAL '5 minutes'));
-- error: Write an interval as
SELECT * FROM TABLE(TUMBLE(TABLE txns, DESCRIPTOR(ts), INTERVAL 5 MINUTE));
-- error: Quote its number
SELECT * FROM TABLE(TUMBLE(TABLE txns, DESCRIPTOR(ts), INTERVAL '120' SECOND));
-- error: Write INTERVAL '120' SECOND(3).
SELECT * FROM TABLE(TUMBLE(TABLE txns, DESCRIPTOR(ts), INTERVAL '1' MONTH));
-- error: months or years
SELECT * FROM TABLE(TUMBLE(TABLE txns, DESCRIPTOR(ts), INTERVAL '0' MINUTE));
-- error: greater than zero
SELECT window_start FROM txns;
-- error: It comes from a window function.
CREATE MATERIALIZED TABLE m AS SELECT window_start, COUNT(*)
FROM TABLE(HOP(TABLE txns, DESCRIPTOR(ts), INTERVAL '2' MINUTE, INTERVAL '5' MINUTE)) GROUP BY window_start, window_end;
-- error: must be a multiple of its slide
CREATE MATERIALIZED TABLE m AS SELECT window_start, COUNT(*)
FROM TABLE(TUMBLE(TABLE txns, DESCRIPTOR(ts), INTERVAL '5' MINUTE)) GROUP BY window_start, window_end, branch;
-- error: leaves out "branch"

SELECT COUNT(*) FROM SESSION(TABLE txns PARTITION BY brnch, DESCRIPTOR(ts), INTERVAL '5' MINUTE) GROUP BY window_start, window_end;
-- error: Did you mean "branch"?
SELECT * FROM COUNT_TUMBLE(TABLE txns PARTITION BY branch, 3, DESCRIPTOR(tss));
-- error: Did you mean "ts"?
SELECT * FROM COUNT_TUMBLE(TABLE txns, 0, DESCRIPTOR(ts));
-- error: a constant whole number
SELECT * FROM TUMBLE(TABLE txns, DESCRIPTOR('ts'), INTERVAL '5' MINUTE);
-- error: DESCRIPTOR takes the name of one column.
SELECT COUNT(*) FROM CUMULATE(TABLE txns, DESCRIPTOR(ts), INTERVAL '1' HOUR, INTERVAL '5' MINUTE) GROUP BY window_start, window_end;
-- error: The CUMULATE size (5 min) must be a multiple of its step (1 h).
SELECT * FROM TUMBLE(TABLE txns PARTITION BY branch, DESCRIPTOR(ts), INTERVAL '5' MINUTE);
-- error: TUMBLE takes no PARTITION BY.
