-- INSERT INTO casts each column to its target, and a value that does not fit is a bad row.
CREATE TABLE s (k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE TABLE totals (window_start timestamp, k text, total int, mean int, exact numeric(6,2));
CREATE TABLE sink (window_start TIMESTAMP(3), k VARCHAR(3) NOT NULL, total INT, mean INT, exact DECIMAL(6,2))
WITH (${jdbc}, 'table-name' = 'totals');

INSERT INTO sink
SELECT window_start, k, SUM(v), AVG(v), AVG(v) FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)
GROUP BY window_start, window_end, k;

INSERT INTO s VALUES ('a', 1, '2026-03-02 00:00:01'), ('a', 2, '2026-03-02 00:00:02'),
  ('big', 2000000000, '2026-03-02 00:00:03'), ('big', 2000000000, '2026-03-02 00:00:03'),
  ('dec', 10000, '2026-03-02 00:00:04'), ('long', 1, '2026-03-02 00:00:05'), (NULL, 1, '2026-03-02 00:00:06');
CALL weir.advance('sink', '2026-03-02 00:00:10');
SELECT * FROM totals;
-- > window_start,k,total,mean,exact
-- > 2026-03-02 00:00:00,a,3,2,1.50
SELECT position, raw::jsonb ->> 'k' AS k, regexp_replace(reason, '\.0+ ', ' ') AS reason
FROM weir.rejected_rows WHERE name = 'sink' ORDER BY 2;
-- > position,k,reason
-- > result,big,The value 4000000000 is out of range for INT.
-- > result,dec,"The value 10000 is out of range for DECIMAL(6, 2)."
-- > result,long,"The result's ""k"" is too long for VARCHAR(3)."
-- > result,,"The result's ""k"" is NULL, and its column is NOT NULL."
SELECT rows_in, rows_rejected, rows_written FROM weir.status WHERE name = 'sink';
-- > rows_in,rows_rejected,rows_written
-- > 7,4,1
STOP JOB 'sink';

-- Over input that ends, a bad row fails the statement, and the target gets nothing.
TRUNCATE totals;
INSERT INTO sink (k, total) VALUES ('a', 1), ('b', 3000000000);
-- error: The value 3000000000 is out of range for INT.
INSERT INTO sink (k, total) VALUES ('a', 1), (CAST(NULL AS STRING), 2);
-- error: The result's "k" is NULL, and its column is NOT NULL.
INSERT INTO sink (total, k, window_start) VALUES (2.5, 12, DATE '2026-03-02'), (-2.5, 345, DATE '1969-12-31');
-- notice: 0 rejected, 2 written.
SELECT window_start, k, total FROM totals ORDER BY k;
-- > window_start,k,total
-- > 2026-03-02 00:00:00,12,3
-- > 1969-12-31 00:00:00,345,-3

INSERT INTO sink (k, total) SELECT k, k FROM s;
-- error: The column "total" of "sink" is of type INT, but the query gives it STRING.
INSERT INTO sink SELECT ts, k FROM s;
-- error: The query has 2 columns, and "sink" has 5.

-- A cast within an array has no check, so it may only widen.
CREATE TABLE lists (a ARRAY<INT>, b ARRAY<DECIMAL(4,1) NOT NULL>) WITH ('connector' = 'blackhole');
INSERT INTO lists (a) SELECT ARRAY[CAST(v AS BIGINT)] FROM s;
-- error: is of type ARRAY<INT>, but the query gives it ARRAY<BIGINT>
INSERT INTO lists (b) VALUES (ARRAY[12345.5]);
-- error: is of type ARRAY<DECIMAL(4, 1) NOT NULL>
INSERT INTO lists (b) VALUES (ARRAY[CAST(NULL AS DECIMAL(4,1))]);
-- error: is of type ARRAY<DECIMAL(4, 1) NOT NULL>
INSERT INTO lists VALUES (ARRAY[CAST(1 AS SMALLINT)], ARRAY[1.5]);
-- notice: 1 written.

CREATE TABLE small (x FLOAT, n SMALLINT) WITH ('connector' = 'blackhole');
INSERT INTO small (x) VALUES (1e300);
-- error: out of range
INSERT INTO small (n) VALUES (CAST('NaN' AS DOUBLE));
-- error: out of range
