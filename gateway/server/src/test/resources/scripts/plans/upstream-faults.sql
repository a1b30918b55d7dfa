-- Queries that stock Flink and Calcite get wrong or fail on. The rows are PostgreSQL's.
CREATE TABLE l (id INT, k INT, x INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE TABLE r (id INT, k INT, y INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO l VALUES (1, 1, 10, '2026-03-02 00:00:01'),
  (2, 1, NULL, '2026-03-02 00:00:02'),
  (3, 2, 20, '2026-03-02 00:00:03'),
  (4, NULL, 10, '2026-03-02 00:00:04'),
  (5, 3, 30, '2026-03-02 00:00:05'),
  (6, 2, 20, '2026-03-02 00:00:06'),
  (7, 4, 5, '2026-03-02 00:00:07');
INSERT INTO r VALUES (1, 1, 10, '2026-03-02 00:00:01'),
  (2, 1, NULL, '2026-03-02 00:00:02'),
  (3, 2, 20, '2026-03-02 00:00:03'),
  (4, 2, 20, '2026-03-02 00:00:04'),
  (5, NULL, 30, '2026-03-02 00:00:05'),
  (6, 4, 7, '2026-03-02 00:00:06'),
  (7, 4, 5, '2026-03-02 00:00:07');

-- IN, SOME and ALL as values (CALCITE-5132, CALCITE-6786, CALCITE-6778).
SELECT id, (k, x) IN (SELECT k, y FROM r WHERE id > 2) AS b FROM `l` ORDER BY 1, 2;
-- > id,b
-- > 1,f
-- > 2,
-- > 3,t
-- > 4,f
-- > 5,
-- > 6,t
-- > 7,t

SELECT id, 10 IN (SELECT y FROM r WHERE r.k = l.k) AS b FROM `l` ORDER BY 1, 2;
-- > id,b
-- > 1,t
-- > 2,t
-- > 3,f
-- > 4,f
-- > 5,f
-- > 6,f
-- > 7,f

SELECT id, x <> SOME (SELECT y FROM r WHERE r.k = l.k) AS b FROM `l` ORDER BY 1, 2;
-- > id,b
-- > 1,
-- > 2,
-- > 3,f
-- > 4,f
-- > 5,f
-- > 6,f
-- > 7,t

SELECT id, x + 10 IN (SELECT y FROM r WHERE id > 2) AS a, x < ALL (SELECT y FROM r WHERE id > 2) AS b, x > SOME (SELECT y FROM r WHERE id > 99) AS c FROM `l` ORDER BY 1, 2;
-- > id,a,b,c
-- > 1,t,f,f
-- > 2,,,f
-- > 3,t,f,f
-- > 4,t,f,f
-- > 5,f,f,f
-- > 6,t,f,f
-- > 7,f,f,f

SELECT id FROM `l` WHERE (k, x) NOT IN (SELECT k, y FROM r) ORDER BY 1;
-- > id

-- Subqueries in ON (CALCITE-6824, CALCITE-7034, CALCITE-7482).
SELECT l.id, r.id AS j FROM `l` FULL JOIN r ON l.id = r.id AND l.x IN (SELECT y FROM r) AND NOT EXISTS (SELECT 1 FROM l e WHERE e.k = r.id) ORDER BY 1, 2;
-- > id,j
-- > 1,
-- > 2,
-- > 3,
-- > 4,
-- > 5,5
-- > 6,6
-- > 7,7
-- > ,1
-- > ,2
-- > ,3
-- > ,4

SELECT l.id, r.id AS rid FROM `l` JOIN r ON l.k = r.k AND l.x IN (SELECT y FROM r e WHERE e.id > 2) ORDER BY 1, 2;
-- > id,rid
-- > 3,3
-- > 3,4
-- > 6,3
-- > 6,4
-- > 7,6
-- > 7,7

SELECT l.id, r.id AS rid FROM `l` LEFT JOIN r ON l.k = r.k AND r.id = (SELECT MAX(e.id) FROM r e WHERE e.k = r.k) ORDER BY 1, 2;
-- > id,rid
-- > 1,2
-- > 2,2
-- > 3,4
-- > 4,
-- > 5,
-- > 6,4
-- > 7,7

SELECT l.id, r.id AS rid FROM `l` LEFT JOIN r ON l.k = r.k AND r.id = (SELECT MAX(e.id) FROM r e WHERE e.k = l.k) ORDER BY 1, 2;
-- > id,rid
-- > 1,2
-- > 2,2
-- > 3,4
-- > 4,
-- > 5,
-- > 6,4
-- > 7,7

-- Subqueries that read a group's key (CALCITE-5420, CALCITE-5421).
SELECT k, COUNT(*) AS n, (SELECT MAX(y) FROM r WHERE r.k = l.k) AS m FROM `l` GROUP BY k ORDER BY 1, 2;
-- > k,n,m
-- > 1,2,10
-- > 2,2,20
-- > 3,1,
-- > 4,1,7
-- > ,1,

SELECT k FROM `l` GROUP BY k HAVING SUM(x) >= (SELECT SUM(y) FROM r WHERE r.k = l.k) ORDER BY 1;
-- > k
-- > 1
-- > 2

SELECT x, k, (SELECT COUNT(*) FROM r WHERE r.k = l.k) AS n FROM `l` GROUP BY x, k HAVING EXISTS (SELECT 1 FROM r WHERE r.y = l.x) ORDER BY 1, 2;
-- > x,k,n
-- > 5,4,2
-- > 10,1,2
-- > 10,,0
-- > 20,2,2
-- > 30,3,0

SELECT k, SUM((SELECT COUNT(*) FROM r WHERE r.y = l.x)) AS n FROM `l` GROUP BY k ORDER BY 1, 2;
-- > k,n
-- > 1,1
-- > 2,4
-- > 3,1
-- > 4,1
-- > ,1

-- The outer row in set operations, joins and deeper subqueries (CALCITE-7272, CALCITE-7257, CALCITE-7698, CALCITE-7394).
SELECT id, (SELECT SUM(v) FROM (SELECT y AS v FROM r WHERE r.k = l.k UNION ALL SELECT id FROM r WHERE r.y = l.x) u) AS s FROM `l` ORDER BY 1, 2;
-- > id,s
-- > 1,11
-- > 2,10
-- > 3,47
-- > 4,1
-- > 5,5
-- > 6,47
-- > 7,19

SELECT id FROM `l` WHERE EXISTS (SELECT y FROM r WHERE r.k = l.k EXCEPT SELECT y FROM r WHERE r.id = l.id) ORDER BY 1;
-- > id
-- > 1
-- > 2
-- > 6
-- > 7

SELECT id FROM `l` WHERE EXISTS (SELECT 1 FROM r JOIN r e ON r.k = e.k AND e.y > l.x) ORDER BY 1;
-- > id
-- > 1
-- > 4
-- > 7

SELECT id, (SELECT COUNT(e.id) FROM r LEFT JOIN (SELECT * FROM r WHERE r.k = l.k) e ON e.id = r.id + 1) AS n FROM `l` ORDER BY 1, 2;
-- > id,n
-- > 1,1
-- > 2,1
-- > 3,2
-- > 4,0
-- > 5,0
-- > 6,2
-- > 7,2

SELECT id, (SELECT COUNT(*) FROM r WHERE r.k = l.k AND EXISTS (SELECT 1 FROM r e WHERE e.y = l.x AND e.id <> r.id)) AS n FROM `l` ORDER BY 1, 2;
-- > id,n
-- > 1,1
-- > 2,0
-- > 3,2
-- > 4,0
-- > 5,0
-- > 6,2
-- > 7,1

SELECT id, (SELECT MAX(y) FROM r WHERE r.k = l.k AND EXISTS (SELECT 1 FROM `l` e WHERE e.x = r.y)) AS m FROM l ORDER BY 1, 2;
-- > id,m
-- > 1,10
-- > 2,10
-- > 3,20
-- > 4,
-- > 5,
-- > 6,20
-- > 7,5

SELECT id, (SELECT COUNT(*) FROM (SELECT * FROM r WHERE r.k = l.k) a RIGHT JOIN (SELECT * FROM r WHERE r.id < l.id) b ON a.id = b.id WHERE a.id IS NULL) AS n FROM `l` ORDER BY 1, 2;
-- > id,n
-- > 1,0
-- > 2,0
-- > 3,2
-- > 4,3
-- > 5,4
-- > 6,3
-- > 7,5

-- LATERAL, LIMIT and OVER for each outer row (CALCITE-7379, CALCITE-6942, CALCITE-7584).
SELECT l.id, t.y FROM `l` LEFT JOIN LATERAL (SELECT r.y + l.id AS y FROM r WHERE r.k = l.k OR l.k IS NULL) t ON t.y > 25 ORDER BY 1, 2;
-- > id,y
-- > 1,
-- > 2,
-- > 3,
-- > 4,34
-- > 5,
-- > 6,26
-- > 6,26
-- > 7,

SELECT g.k, t.id FROM (SELECT DISTINCT k FROM `l`) g, LATERAL (SELECT id FROM l WHERE k = g.k ORDER BY id DESC LIMIT 1) t ORDER BY 1, 2;
-- > k,id
-- > 1,2
-- > 2,6
-- > 3,5
-- > 4,7

SELECT l.id, t.id AS m FROM `l` LEFT JOIN LATERAL (SELECT id FROM r WHERE r.id > l.id ORDER BY id LIMIT 2 OFFSET 1) t ON TRUE ORDER BY 1, 2;
-- > id,m
-- > 1,3
-- > 1,4
-- > 2,4
-- > 2,5
-- > 3,5
-- > 3,6
-- > 4,6
-- > 4,7
-- > 5,7
-- > 6,
-- > 7,

SELECT id, (SELECT r.id FROM r WHERE r.k = l.k ORDER BY y DESC, id LIMIT 1) AS m FROM `l` ORDER BY 1, 2;
-- > id,m
-- > 1,2
-- > 2,2
-- > 3,3
-- > 4,
-- > 5,
-- > 6,3
-- > 7,6

SELECT id, m, n FROM `l`, LATERAL (SELECT MAX(y) AS m, COUNT(*) AS n FROM r WHERE l.k = r.k) t ORDER BY 1, 2;
-- > id,m,n
-- > 1,10,2
-- > 2,10,2
-- > 3,20,2
-- > 4,,0
-- > 5,,0
-- > 6,20,2
-- > 7,7,2

SELECT id, z FROM `l`, LATERAL (SELECT l.x + 1 AS z) t ORDER BY 1, 2;
-- > id,z
-- > 1,11
-- > 2,
-- > 3,21
-- > 4,11
-- > 5,31
-- > 6,21
-- > 7,6

SELECT l.id, t.s FROM `l`, LATERAL (SELECT SUM(y) OVER (ORDER BY ts) AS s FROM r WHERE r.k = l.k) t ORDER BY 1, 2;
-- > id,s
-- > 1,10
-- > 1,10
-- > 2,10
-- > 2,10
-- > 3,20
-- > 3,40
-- > 6,20
-- > 6,40
-- > 7,7
-- > 7,12

SELECT id, SUM(x) OVER (ORDER BY ts) AS s, (SELECT COUNT(*) FROM r WHERE r.k = l.k) AS n FROM `l` ORDER BY 1, 2;
-- > id,s,n
-- > 1,10,2
-- > 2,10,2
-- > 3,30,2
-- > 4,40,0
-- > 5,70,0
-- > 6,90,2
-- > 7,95,2

-- Several rows fail a scalar subquery only for an outer row that asks.
SELECT id, (SELECT y FROM r WHERE r.k = l.k) AS y FROM `l` WHERE id = 5 ORDER BY 1, 2;
-- > id,y
-- > 5,

SELECT id, (SELECT y FROM r WHERE r.k = l.k) AS y FROM `l`;
-- error: gave several rows

-- Two grouping sets may give the same values, so the grouped columns are no key.
SELECT DISTINCT k FROM (SELECT k FROM `l` GROUP BY ROLLUP (k)) t ORDER BY 1;
-- > k
-- > 1
-- > 2
-- > 3
-- > 4
-- >

SELECT l.id FROM `l` LEFT JOIN (SELECT k FROM r GROUP BY ROLLUP (k)) g ON l.k IS NOT DISTINCT FROM g.k ORDER BY 1;
-- > id
-- > 1
-- > 2
-- > 3
-- > 4
-- > 4
-- > 5
-- > 6
-- > 7

SELECT k FROM `l` GROUP BY ROLLUP (k) INTERSECT SELECT k FROM r ORDER BY 1;
-- > k
-- > 1
-- > 2
-- > 4
-- >

-- The grand total of no rows is NULL, even of a column that never is (CALCITE-7134).
SELECT MAX(c) AS m, k FROM (SELECT k, COALESCE(x, 0) AS c FROM `l` WHERE id > 99) t GROUP BY ROLLUP (k) ORDER BY 1, 2;
-- > m,k
-- > ,

SELECT LISTAGG(c) IS NULL AS a, FIRST_VALUE(c) IS NULL AS b FROM (SELECT k, 'a' AS c FROM `l` WHERE id > 99) t GROUP BY ROLLUP (k);
-- > a,b
-- > t,t

SELECT DISTINCT MAX(x) AS m FROM `l` GROUP BY ROLLUP (k) ORDER BY MAX(x);
-- > m
-- > 5
-- > 10
-- > 20
-- > 30

-- OVER in an order other than time.
SELECT id, SUM(id) OVER (ORDER BY x) AS s, COUNT(*) OVER (ORDER BY x) AS n FROM `l` ORDER BY 1, 2;
-- > id,s,n
-- > 1,12,3
-- > 2,28,7
-- > 3,21,5
-- > 4,12,3
-- > 5,26,6
-- > 6,21,5
-- > 7,7,1

SELECT id, SUM(x) OVER (ORDER BY MOD(id * 3, 7) ROWS UNBOUNDED PRECEDING) AS p FROM `l`;
-- error: must be ordered by the time column

SELECT id, COUNT(DISTINCT k) OVER (ORDER BY id) AS n FROM `l`;
-- error: must be ordered by the time column

SELECT k, SUM(s) OVER (ORDER BY s) AS t FROM (SELECT k, SUM(id) AS s FROM `l` GROUP BY k) g;
-- error: OVER can't take rows that are updated

-- UNNEST (CALCITE-7583).
SELECT id, a, b FROM `l`, UNNEST(ARRAY[k, x], ARRAY[id]) AS t (a, b);
-- error: UNNEST takes one array

SELECT id FROM `l` WHERE EXISTS (SELECT 1 FROM UNNEST(ARRAY[l.k, l.x]) AS t (a) WHERE a = 10);
-- error: can't have UNNEST

SELECT l.id FROM `l` LEFT JOIN r ON EXISTS (SELECT 1 FROM r e WHERE e.k = l.k AND e.y = r.y);
-- error: can't refer to both of its sides

SELECT id FROM `l` WHERE EXISTS (SELECT k FROM r WHERE r.y = l.x GROUP BY ROLLUP (k));
-- error: can't have grouping sets

SELECT id FROM `l` WHERE k IN (SELECT k FROM r GROUP BY k HAVING EXISTS (SELECT 1 FROM l e WHERE e.id = r.k));
-- error: can't refer to the outer column "k"

-- An outer column in a grouped subquery (CALCITE-7540), and what the hint says to write.
SELECT id FROM `l` WHERE EXISTS (SELECT k FROM r GROUP BY k HAVING SUM(y) > 3 * l.x);
-- error: If it is an outer query's

SELECT id FROM `l` WHERE EXISTS (SELECT 1 FROM (SELECT SUM(y) AS s FROM r GROUP BY k) WHERE s > 3 * l.x) ORDER BY 1;
-- > id
-- > 1
-- > 4
-- > 7

-- A subquery that is not an equality reads the outer rows twice, and with them their UNNEST.
SELECT id, v, (SELECT COUNT(*) FROM r WHERE r.y > v) AS n FROM `l` CROSS JOIN UNNEST(ARRAY[x, 7]) AS u (v) WHERE id < 3 ORDER BY 1, 2;
-- > id,v,n
-- > 1,7,4
-- > 1,10,3
-- > 2,7,4
-- > 2,,0

-- Flink estimates that more than all rows pass this filter.
SELECT COUNT(*) AS n FROM (SELECT RAND_INTEGER(2) AS coin FROM `l`) WHERE coin IN (0, 1);
-- > n
-- > 7

SELECT id, NULL IN (SELECT y FROM r) FROM `l`;
-- error: Write CAST(NULL AS type)

SELECT CAST(ROW(NULL, 3.7) AS ROW<a INT, b INT>) IS NULL FROM `l`;
-- error: Write CAST(NULL AS type)

SELECT id, v FROM `l`, LATERAL (SELECT v + l.id AS v FROM UNNEST(ARRAY[l.x, 2]) AS u (v) WHERE v > l.id) WHERE id < 4 ORDER BY 1, 2;
-- > id,v
-- > 1,3
-- > 1,11
-- > 3,23

SELECT id, v FROM `l` LEFT JOIN LATERAL (SELECT v FROM UNNEST(ARRAY[1, 2]) AS u (v) WHERE v > l.id) ON TRUE WHERE id < 3 ORDER BY 1, 2;
-- > id,v
-- > 1,2
-- > 2,

SELECT id, v FROM `l` LEFT JOIN UNNEST(ARRAY[l.x, 2]) AS u (v) ON v > l.id;
-- error: do the rest in the outer query

-- Flink leaves out what is selected from a function's rows.
SELECT id, v FROM `l` LEFT JOIN LATERAL (SELECT v + 1 AS v FROM UNNEST(ARRAY[l.id, 2]) AS u (v) WHERE v > 2) ON TRUE WHERE id < 4 ORDER BY 1;
-- > id,v
-- > 1,
-- > 2,
-- > 3,4

SELECT id, n, v FROM `l`, LATERAL (SELECT n, -v AS v FROM UNNEST(ARRAY[l.x, 2]) WITH ORDINALITY AS u (v, n)) WHERE id = 1 ORDER BY 2;
-- > id,n,v
-- > 1,1,-10
-- > 1,2,-2

SELECT id, v FROM `l` LEFT JOIN LATERAL (SELECT COALESCE(v, 0) AS v FROM UNNEST(ARRAY[l.x, 2]) AS u (v)) ON TRUE;
-- error: do the rest in the outer query

SELECT v, w FROM `l`, UNNEST(ARRAY[l.x, 2]) AS u (v), UNNEST(ARRAY[v, l.id]) AS u2 (w) WHERE id = 1;
-- error: Join those tables in a WITH clause

-- Flink takes the columns of an UNNEST for never NULL, even where they are padded.
SELECT id FROM `l` LEFT JOIN UNNEST(ARRAY[1, 2]) AS u (v) ON v > l.id WHERE id < 4 AND v IS NULL ORDER BY 1;
-- > id
-- > 2
-- > 3

SELECT id, b + 1 AS b FROM `l` LEFT JOIN UNNEST(MAP['a', l.id]) AS u (a, b) ON b > 1 WHERE id < 3 ORDER BY 1;
-- > id,b
-- > 1,
-- > 2,3

WITH pairs AS (SELECT id, v FROM `l`, UNNEST(ARRAY[l.x, 2]) AS u (v))
SELECT v, w FROM pairs, UNNEST(ARRAY[v, id]) AS u2 (w) WHERE id = 1 ORDER BY 1, 2;
-- > v,w
-- > 2,1
-- > 2,2
-- > 10,1
-- > 10,10

-- Calcite's decorrelator fails on this.
SELECT id, n FROM (SELECT *, ROW_NUMBER() OVER (ORDER BY id DESC) AS place FROM (
  SELECT id, (SELECT COUNT(y) + 1 FROM r WHERE r.k = l.k AND y > 1) AS n FROM `l` CROSS JOIN UNNEST(ARRAY[x, x + 1]) AS u (v))) WHERE place < 4 ORDER BY 1;
-- > id,n
-- > 6,3
-- > 7,3
-- > 7,3

SELECT k, STRING_AGG('a', ',') FROM `l` GROUP BY k;
-- error: Use LISTAGG

SELECT CORR(id, x) FROM `l`;
-- error: has no function "CORR"

SELECT PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY x) FROM `l`;
-- error: Use PERCENTILE(

ALTER TABLE l ADD COLUMN z INT;
-- error: can't be altered

SELECT k, 1 / (SUM(x) - 5) FROM `l` GROUP BY k;
-- error: The row was {"k":4,"column2":5}

-- Flink leaves a NULL row out of an UNNEST.
SELECT a, b, n FROM `l`, UNNEST(ARRAY[CAST(NULL AS ROW<a INT, b STRING>), ROW(l.x, 'b')]) WITH ORDINALITY AS u (a, b, n) WHERE id = 1 ORDER BY n;
-- > a,b,n
-- > ,,1
-- > 10,b,2

-- Flink's grammar has these, and Weir does not run them.
SELECT * FROM TO_CHANGELOG(input => TABLE `l`);
-- error: TO_CHANGELOG is not supported

SELECT * FROM TO_CHANGELOG(input => TABLE `l` PARTITION BY k);
-- error: TO_CHANGELOG is not supported

SELECT /*+ MULTI_JOIN(l, r) */ l.id FROM `l` JOIN r ON l.k = r.k;
-- error: The MULTI_JOIN hint is not supported

SELECT BITMAP_CARDINALITY(BITMAP_FROM_BYTES(CAST(CAST(id AS STRING) AS BYTES))) FROM `l`;
-- error: An expression failed: a value is not of the form

SELECT PARSE_JSON('a' || CAST(id AS STRING)) FROM `l` WHERE id = 1;
-- error: An expression failed: Unrecognized token 'a1'

SELECT * FROM DEDUPLICATE(TABLE `l` PARTITION BY k ORDER BY ts, INTERVAL '1' MINUTE, DESCRIPTOR(ts));
-- error: can't have an ORDER BY

CREATE OR ALTER MATERIALIZED TABLE m AS SELECT id FROM l;
-- error: CREATE OR ALTER is not supported

CREATE MATERIALIZED TABLE m (other) AS SELECT id FROM l;
-- error: name the columns in the select list

CREATE MATERIALIZED TABLE m START_MODE = FROM_NOW AS SELECT id FROM l;
-- error: its start from its query

-- Flink has no shuffle between two LIMITs, and the second would keep rows that are then overwritten.
SELECT id FROM (SELECT id + 0 AS id FROM (SELECT id FROM `l` ORDER BY id DESC LIMIT 3 OFFSET 1)) ORDER BY id LIMIT 2;
-- > id
-- > 4
-- > 5

-- Calcite gives the results of two OVERs one name.
SELECT * FROM (SELECT MAX(id) OVER (PARTITION BY k ORDER BY ts) AS id, k,
  MAX(x) OVER (ORDER BY ts ROWS UNBOUNDED PRECEDING) AS x FROM `l`) ORDER BY k, id DESC, x DESC LIMIT 1;
-- > id,k,x
-- > 2,1,10

-- Flink looks for the right side's window among the columns of an EXISTS, which has only the left's.
WITH lw AS (SELECT window_start, window_end, k, MAX(x) AS x FROM TUMBLE(TABLE `l`, DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end, k),
rw AS (SELECT window_start, window_end, COUNT(*) AS n FROM TUMBLE(TABLE r, DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end)
SELECT k, SUM(x) AS total FROM lw WHERE k < 3 AND EXISTS (SELECT 1 FROM rw WHERE lw.window_start = rw.window_start AND lw.window_end = rw.window_end)
GROUP BY window_start, window_end, ROLLUP (k) ORDER BY 1;
-- > k,total
-- > 1,10
-- > 2,20
-- > ,30

-- A session holds its rows back, so by their own times they are behind the watermark.
SELECT id, SUM(x) OVER (ORDER BY ts) FROM SESSION(TABLE `l` PARTITION BY k, DESCRIPTOR(ts), INTERVAL '2' SECOND);
-- error: Go by window_time

SELECT id, COUNT(*) OVER (ORDER BY window_time) AS n FROM SESSION(TABLE `l` PARTITION BY k, DESCRIPTOR(ts), INTERVAL '2' SECOND)
WHERE id < 4 ORDER BY 1;
-- > id,n
-- > 1,2
-- > 2,2
-- > 3,3

CREATE MATERIALIZED TABLE firsts AS SELECT x, id FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY x ORDER BY ts) AS place
  FROM SESSION(TABLE l PARTITION BY k, DESCRIPTOR(ts), INTERVAL '2' SECOND)) WHERE place = 1;
CALL weir.advance('firsts', '2026-03-02 00:00:05.5');
CALL weir.advance('firsts', '2026-03-03');
SELECT string_agg(id::text, ' ' ORDER BY id) AS ids, (SELECT count(*) FROM weir.late_rows) AS late FROM firsts;
-- > ids,late
-- > 1 2 3 5 7,0

-- The SUM that Flink plans EXCEPT ALL with is still Flink's when the job starts again from its stored plan.
CREATE MATERIALIZED TABLE spare AS SELECT k, COUNT(*) AS n FROM (SELECT k FROM l EXCEPT ALL SELECT k FROM r) GROUP BY k;
CALL weir.flush('spare');
ALTER MATERIALIZED TABLE spare SUSPEND;
ALTER MATERIALIZED TABLE spare RESUME;
INSERT INTO l VALUES (8, 3, 1, '2026-03-02 00:00:08');
CALL weir.flush('spare');
TABLE spare;
-- > k,n
-- > 3,2

-- Flink takes the partition of a window Top-1 for its key, though each window has a row.
SELECT t.id, r.id AS other FROM (
  SELECT id, k FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end, k ORDER BY id) AS place
    FROM TUMBLE(TABLE `l`, DESCRIPTOR(ts), INTERVAL '1' SECOND)) WHERE place = 1) t
JOIN (SELECT k, MAX(id) AS id FROM r GROUP BY k) r ON t.k = r.k WHERE t.k < 3 ORDER BY 1;
-- > id,other
-- > 1,2
-- > 2,2
-- > 3,4
-- > 6,4
