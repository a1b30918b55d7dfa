CREATE TABLE s (n INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO s SELECT n, '2026-03-02' FROM generate_series(1, 2000) n;

-- Each call draws its own value.
SELECT RAND() = RAND() AS `same`, UUID() <> UUID() AS other;
-- > same,other
-- > f,t

CREATE MATERIALIZED TABLE draws AS
SELECT n, RAND() = RAND() AS same, RAND() AS a, RAND() AS b FROM s;
CALL weir.flush('draws');
SELECT count(*) AS n, bool_or(same) AS same, bool_or(a = b) AS equal FROM draws;
-- > n,same,equal
-- > 2000,f,f

-- A quarter of the rows pass. The bounds are over ten standard deviations away.
SELECT COUNT(*) BETWEEN 300 AND 700 AS `quarter` FROM s WHERE RAND() < 0.5 AND RAND() < 0.5;
-- > quarter
-- > t

-- A value that has a name is drawn once.
SELECT COUNT(*) AS `n` FROM (SELECT RAND() AS r FROM s) WHERE r = r;
-- > n
-- > 2000

SELECT COUNT(*) FILTER (WHERE r IN (0, 1)) AS `n` FROM (SELECT RAND_INTEGER(2) AS r FROM s);
-- > n
-- > 2000

SELECT COUNT(side) AS `n` FROM (SELECT CASE r WHEN 0 THEN 'heads' WHEN 1 THEN 'tails' END AS side FROM (SELECT RAND_INTEGER(2) AS r FROM s));
-- > n
-- > 2000

SELECT RAND_INTEGER(2) IN (0, 1) AS `listed` FROM s;
-- error: would give a new value for each comparison

SELECT CASE RAND_INTEGER(2) WHEN 0 THEN 'heads' WHEN 1 THEN 'tails' END AS `side` FROM s;
-- error: would give a new value for each comparison
