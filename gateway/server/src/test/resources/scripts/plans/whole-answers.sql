CREATE TABLE s (id INT, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO s VALUES (1, 5, '2026-03-02 00:00:01'), (2, 0, '2026-03-02 00:00:02'), (3, 1, NULL);

-- A row with no event time can't be read, and is set aside. A result that would be missing fails the statement.
SELECT `id` FROM s ORDER BY id;
-- > id
-- > 1
-- > 2
-- notice: 1 rejected

SELECT `id`, 10 / v FROM s;
-- error: division by zero

SELECT 10 / MIN(v) FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' SECOND) GROUP BY window_start, window_end;
-- error: division by zero

SELECT a.`id` FROM s a LEFT JOIN s b ON a.id = b.id AND a.v / b.v = 1;
-- error: division by zero

SELECT `id`, CHR(v) FROM s;
-- error: NUL

CREATE TABLE copied AS SELECT `id`, 10 / v AS share FROM s;
-- error: division by zero

-- A table has a place for what it leaves out, and so has its REFRESH.
CREATE MATERIALIZED TABLE shares AS
SELECT window_start, 10 / MIN(v) AS share FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' SECOND) GROUP BY window_start, window_end;
CALL weir.advance('shares', '2026-03-03');
ALTER MATERIALIZED TABLE shares REFRESH;
SELECT share, (SELECT count(*) FROM weir.rejected_rows WHERE name = 'shares') AS rejected FROM shares;
-- > share,rejected
-- > 2,2

-- An aggregate's argument is not worked out for the rows that its filter leaves out.
SELECT SUM(10 / v) FILTER (WHERE v <> 0) AS total, COUNT(DISTINCT 10 / v) FILTER (WHERE v > 0) AS kinds, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end;
-- > total,kinds,n
-- > 2,1,2

SELECT `id`, SUM(10 / v) FILTER (WHERE v <> 0) AS total FROM s GROUP BY ROLLUP (id) ORDER BY id;
-- > id,total
-- > 1,2
-- > 2,
-- > ,2

SELECT `id`, SUM(v) FILTER (WHERE v > 0) OVER (ORDER BY ts) FROM s;
-- error: CASE WHEN

-- A default stands in for a missing row, not for a row's NULL.
SELECT `id`, LAG(NULLIF(id, 1), 1, 9) OVER (ORDER BY ts) AS earlier FROM s ORDER BY id;
-- > id,earlier
-- > 1,9
-- > 2,

SELECT `id`, CONVERT_TZ('2026-07-01 12:00:00', 'UTC', 'Europe/Berlin') AS t FROM s WHERE id = 1;
-- > id,t
-- > 1,2026-07-01 14:00:00
SELECT `id`, CONVERT_TZ('2026-07-01 12:00:00', 'UTC', 'Europe/Berln') FROM s;
-- error: There is no time zone 'Europe/Berln'

-- Rows are compared whole, whichever of their columns the query goes on to use.
SELECT `g` FROM (SELECT 1 AS g, id FROM s EXCEPT ALL SELECT 1, id + 1 FROM s);
-- > g
-- > 1
SELECT `g` FROM (SELECT 1 AS g, id FROM s INTERSECT ALL SELECT 1, id + 1 FROM s);
-- > g
-- > 1
