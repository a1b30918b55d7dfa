-- Rows from half a minute before 1970 on. The row at 7 s has no time, and the one at 25 s claims to be from 1969.
CREATE TABLE s (
  n INT, word STRING,
  ts AS CASE n WHEN 7 THEN NULL WHEN 25 THEN TIMESTAMP '1969-12-31 23:59:59.000'
        ELSE TIMESTAMPADD(SECOND, n, TIMESTAMP '1970-01-01 00:00:00.000') END,
  WATERMARK FOR ts AS ts)
WITH ('connector' = 'datagen', 'rows-per-second' = '20', 'fields.word.length' = '3',
      'fields.n.kind' = 'sequence', 'fields.n.start' = '-30', 'fields.n.end' = '69');
CREATE MATERIALIZED TABLE t AS SELECT window_start, COUNT(*) AS n, SUM(n) AS total, MAX(CHAR_LENGTH(word)) AS letters
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end;
CALL weir.flush('t');
ALTER MATERIALIZED TABLE t SUSPEND;
ALTER MATERIALIZED TABLE t RESUME;
-- eventually
SELECT state, rows_in, rows_too_late, rows_rejected FROM weir.status WHERE name = 't';
-- > state,rows_in,rows_too_late,rows_rejected
-- > finished,100,1,1
SELECT * FROM t ORDER BY 1;
-- > window_start,n,total,letters
-- > 1969-12-31 23:59:00,30,-465,3
-- > 1970-01-01 00:00:00,58,1738,3
-- > 1970-01-01 00:01:00,10,645,3

CREATE TABLE endless (k INT, ts AS CAST('1970-01-01 00:00:00' AS TIMESTAMP(3)), WATERMARK FOR ts AS ts)
WITH ('connector' = 'datagen', 'rows-per-second' = '5', 'fields.k.min' = '4', 'fields.k.max' = '4');
CREATE MATERIALIZED TABLE u AS SELECT window_start, k, COUNT(*) AS n
FROM TUMBLE(TABLE endless, DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end, k;
CALL weir.advance('u', '1970-01-01 00:01:00');
SELECT k, n >= 5 AS some, n + rows_too_late = rows_in AS counted FROM u, weir.status WHERE name = 'u';
-- > k,some,counted
-- > 4,t,t

SELECT COUNT(*) FROM endless;
-- error: The rows of "endless" never end.
CREATE TABLE dice (k INT) WITH ('connector' = 'datagen', 'fields.k.min' = '4', 'fields.k.max' = '4');
SELECT k FROM dice LIMIT 2;
-- > k
-- > 4
-- > 4

CREATE TABLE nested (a ROW<x INT, y ARRAY<STRING>>, m MAP<STRING, INT>, s SMALLINT)
WITH ('connector' = 'datagen', 'number-of-rows' = '3', 'fields.s.null-rate' = '1');
SELECT COUNT(a.x) AS xs, MIN(CARDINALITY(m)) AS entries, COUNT(s) AS known FROM nested;
-- > xs,entries,known
-- > 3,3,0
CREATE TABLE tiny (n TINYINT)
WITH ('connector' = 'datagen', 'fields.n.kind' = 'sequence', 'fields.n.start' = '126', 'fields.n.end' = '127');
SELECT SUM(n) AS total FROM tiny;
-- > total
-- > 253
CREATE TABLE narrow (d DECIMAL(2,0))
WITH ('connector' = 'datagen', 'number-of-rows' = '9', 'fields.d.kind' = 'sequence', 'fields.d.start' = '98', 'fields.d.end' = '101');
SELECT * FROM narrow;
-- error: narrow, row 3: The sequence of column "d" has outgrown its type.
CREATE TABLE stalled (k INT) WITH ('connector' = 'datagen', 'rows-per-second' = '0');
-- error: '0' is not a valid value for 'rows-per-second'.
