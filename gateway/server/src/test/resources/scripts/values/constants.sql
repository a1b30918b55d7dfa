CREATE TABLE s (i INT, k STRING, d DOUBLE, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO s VALUES (100000, 'a', 'NaN', '2026-03-02 08:01'), (2, 'b', '-0', '2026-03-02 08:02'), (0, 'c', 1.5, '2026-03-02 08:03');

SELECT i + 24*60*60*1000*30 FROM `s`;
-- error: 2592000000 is out of range for INT

SELECT i FROM `s` WHERE i < CAST(3000000000 AS INT);
-- error: 3000000000 is out of range for INT

SELECT ABS(-2147483648) AS `size`;
-- error: 2147483648 is out of range for INT

SELECT CAST(100000 AS BIGINT) * CAST(100000 AS BIGINT) AS `product`;
-- > product
-- > 10000000000

-- A live table whose constant fails is not created, since it would reject every row.
CREATE MATERIALIZED TABLE never AS SELECT i, ts FROM s WHERE i > 1 / 0;
-- error: division by zero

CREATE MATERIALIZED TABLE never AS SELECT i, ts FROM s WHERE REGEXP(k, '(');
-- error: The pattern '(' is not valid

CREATE TABLE never (i INT, j AS i + CAST('x' AS INT), ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
-- error: 'x' can't be read as INT

-- One that a constant condition guards is never worked out.
SELECT CASE WHEN 0 <> 0 THEN i + 10 / 0 ELSE i END AS i FROM `s` WHERE k = 'b';
-- > i
-- > 2

-- The optimizer puts the filter's constant in the column's place.
CREATE MATERIALIZED TABLE squares AS SELECT i * 100000 AS square FROM s WHERE i = 100000;
CALL weir.flush('squares');
SELECT (SELECT count(*) FROM squares) AS written, reason FROM weir.rejected_rows WHERE name = 'squares';
-- > written,reason
-- > 0,The value 10000000000 is out of range for INT.

SELECT k FROM `s` WHERE ts >= '2026-03-02 08:02' AND ts < '2026-03-02T08:03:00Z';
-- > k
-- > b

SELECT k FROM `s` WHERE ts IN ('2026-03-02 08:01', '2026-03-02T08:03') ORDER BY k;
-- > k
-- > a
-- > c

SELECT k FROM `s` GROUP BY k HAVING MAX(ts) BETWEEN '2026-03-02 08:02' AND '2026-03-02 08:02:30';
-- > k
-- > b

SELECT ts > '2026-03-02 08:01' AS later, COUNT(*) AS n FROM `s` GROUP BY ts > '2026-03-02 08:01' ORDER BY n;
-- > later,n
-- > f,1
-- > t,2

SELECT k FROM `s` WHERE ts >= 'yesterday noon';
-- error: 'yesterday noon' can't be read as TIMESTAMP

SELECT k FROM `s` WHERE ts IN ('2026-03-02 08:01', '2026-02-30');
-- error: '2026-02-30' can't be read as TIMESTAMP

SELECT k FROM `s` WHERE ts NOT IN ('soon');
-- error: 'soon' can't be read as TIMESTAMP

-- Weir's own functions are found again in a stored plan.
CREATE MATERIALIZED TABLE kept AS
SELECT k, CAST(d AS INT) AS whole, EXTRACT(EPOCH FROM ts) AS seconds, UPPER(LPAD(k, 2, 'é')) AS padded,
  REGEXP_REPLACE(k, '(.)', '\1\1', 'g') AS twice, CAST(FLOOR(ts TO HOUR) AS TIME) AS clock
FROM s WHERE ts >= '2026-03-02 08:02' AND d >= 0 AND CAST(ts AS TIME) > '08:00:00.5';
ALTER MATERIALIZED TABLE kept SUSPEND;
ALTER MATERIALIZED TABLE kept RESUME;
INSERT INTO s VALUES (3, 'd', 2.5, '2026-03-02 09:00:00.25');
CALL weir.flush('kept');
SELECT *, (SELECT stored_plan IS NOT NULL FROM weir.jobs WHERE table_name = 'kept') AS stored FROM kept ORDER BY k;
-- > k,whole,seconds,padded,twice,clock,stored
-- > b,0,1772438520.000,ÉB,bb,08:00:00,t
-- > c,2,1772438580.000,ÉC,cc,08:00:00,t
-- > d,2,1772442000.250,ÉD,dd,09:00:00,t
