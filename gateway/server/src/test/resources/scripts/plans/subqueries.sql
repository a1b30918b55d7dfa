CREATE TABLE l (id INT, k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE TABLE r (v INT, k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO l VALUES (1, NULL, '2026-03-02'), (2, 'a', '2026-03-02'), (3, 'b', '2026-03-02');
INSERT INTO r VALUES (10, NULL, '2026-03-02'), (20, 'a', '2026-03-02'), (30, 'a', '2026-03-02');

SELECT `id` FROM l WHERE EXISTS (SELECT 1 FROM r WHERE l.k IS NOT DISTINCT FROM r.k LIMIT 1) ORDER BY id;
-- > id
-- > 1
-- > 2

-- An aggregate with no groups has a row even where nothing matches.
SELECT `id`, (SELECT COUNT(*) + 1 FROM r WHERE l.k = r.k) AS n, (SELECT COALESCE(SUM(v), 0) FROM r WHERE l.k = r.k) AS total
FROM l WHERE EXISTS (SELECT MAX(v) FROM r WHERE l.k = r.k) ORDER BY id;
-- > id,n,total
-- > 1,1,0
-- > 2,3,50
-- > 3,1,0

SELECT `id`, (SELECT v FROM r WHERE l.k = r.k LIMIT 1) FROM l;
-- error: can't have LIMIT

SELECT `id`, most FROM l, LATERAL (SELECT MAX(v) AS most FROM r WHERE l.k = r.k) ORDER BY id;
-- > id,most
-- > 1,
-- > 2,30
-- > 3,

-- A subquery adds nothing to the key of the rows that it is asked about.
CREATE MATERIALIZED TABLE known AS SELECT k, most, most * 10 IN (SELECT v FROM r) AS found FROM (SELECT k, MAX(id) AS most FROM l GROUP BY k);
INSERT INTO l VALUES (4, 'b', '2026-03-02');
CALL weir.flush('known');
SELECT k, most, found FROM known ORDER BY most;
-- > k,most,found
-- > ,1,t
-- > a,2,t
-- > b,4,f
