CREATE TABLE s (n BIGINT, d DOUBLE, k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO s VALUES (7, 1.7, 'a', '2026-03-02 08:01'), (3000000000, 2.5, 'b', '2026-03-02 08:02'), (NULL, NULL, 'c', '2026-03-02 08:03');

-- The parts of a map or a row are cast as any other values are.
SELECT CAST(MAP[k, n] AS MAP<STRING, INT>)[k] AS n FROM `s`;
-- error: 3000000000 is out of range for INT

SELECT CARDINALITY(CAST(MAP[n, k] AS MAP<INT, STRING>)) AS n FROM `s`;
-- error: 3000000000 is out of range for INT

SELECT CAST(ROW(k, n) AS ROW<k STRING, n INT>) AS r FROM `s`;
-- error: 3000000000 is out of range for INT

SELECT CAST(ARRAY[ROW(k, MAP[k, n])] AS ARRAY<ROW<k STRING, m MAP<STRING, INT>>>) AS r FROM `s`;
-- error: 3000000000 is out of range for INT

SELECT CAST(ROW(300, 'a') AS ROW<n TINYINT, k STRING>) AS `r`;
-- error: 300 is out of range for TINYINT

-- Some of these parts need a check, and others don't.
CREATE MATERIALIZED TABLE parts AS
SELECT k, t.r.whole, t.r.digits, t.r.wide, m[k] AS rounded, tried IS NULL AS unfit
FROM (SELECT k, CAST(ROW(d, n, n) AS ROW<whole INT, digits STRING, wide DECIMAL(20, 1)>) AS r,
             CAST(MAP[k, d] AS MAP<STRING, INT>) AS m, TRY_CAST(MAP[k, n] AS MAP<STRING, INT>) AS tried
      FROM s) AS t;
CALL weir.flush('parts');
SELECT k, whole, digits, wide, rounded, unfit FROM parts ORDER BY k;
-- > k,whole,digits,wide,rounded,unfit
-- > a,2,7,7.0,2,f
-- > b,2,3000000000,3000000000.0,2,t
-- > c,,,,,f

SELECT a, b FROM `s`, UNNEST(ARRAY[n], ARRAY[k]) AS t (a, b);
-- error: UNNEST takes one array

SELECT a, `b` FROM UNNEST(ARRAY[1, 2], ARRAY['x']) AS t (a, b);
-- error: UNNEST takes one array

-- A JSON value of another type than the one that is asked for is a matter for ON ERROR.
CREATE TABLE documents (id INT, j STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO documents VALUES (1, '{"a": 1.7}', '2026-03-02'), (2, '{"a": 2}', '2026-03-02'), (3, '{"a": "3"}', '2026-03-02'),
  (4, '{"a": 3000000000}', '2026-03-02'), (5, '{"a": true}', '2026-03-02'), (6, '{}', '2026-03-02');
CREATE MATERIALIZED TABLE found AS
SELECT id, JSON_VALUE(j, '$.a' RETURNING INT) AS i, JSON_VALUE(j, '$.a' RETURNING DOUBLE) AS d,
       JSON_VALUE(j, '$.a' RETURNING BOOLEAN NULL ON ERROR) AS b,
       JSON_VALUE(j, 'lax $.a' RETURNING INT DEFAULT 0 ON EMPTY DEFAULT 9 ON ERROR) AS defaulted
FROM documents;
CALL weir.flush('found');
SELECT id, i, d, b, defaulted FROM found ORDER BY id;
-- > id,i,d,b,defaulted
-- > 1,,1.7,,9
-- > 2,2,2,,2
-- > 3,3,3,,3
-- > 4,,3000000000,,9
-- > 5,,,t,9
-- > 6,,,,0

SELECT JSON_VALUE(j, '$.a' RETURNING INT ERROR ON ERROR) AS i FROM `documents` WHERE id = 1;
-- error: '1.7' can't be read as INT
