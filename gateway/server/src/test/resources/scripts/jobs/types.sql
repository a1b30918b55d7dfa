CREATE MATERIALIZED TABLE Scalars AS SELECT
  true AS isSet, CAST(-128 AS TINYINT) AS tiny, CAST(-32768 AS SMALLINT) AS small, 2147483647 AS `order`,
  -9223372036854775807 AS big, CAST(0.1 AS FLOAT) AS f, CAST(0.1 AS DOUBLE) AS d, CAST('NaN' AS DOUBLE) AS nan,
  'Hà Nội \ 🙂' AS s, x'00ff' AS b, CAST(NULL AS INT) AS nothing;
SELECT isSet, tiny, small, "order", big, f, d, nan, s, b, nothing FROM Scalars;
-- > isset,tiny,small,order,big,f,d,nan,s,b,nothing
-- > t,-128,-32768,2147483647,-9223372036854775807,0.1,0.1,NaN,Hà Nội \ 🙂,\x00ff,

CREATE MATERIALIZED TABLE times AS SELECT
  DATE '0001-01-01' AS d, TIME '23:59:59' AS t, TIMESTAMP '1969-12-31 23:59:59.999999' AS micros,
  TIMESTAMP '2026-03-02 08:01:00.123456789' AS nanos, TO_TIMESTAMP_LTZ(-1, 3) AS instant,
  INTERVAL '-1-2' YEAR TO MONTH AS months, INTERVAL '3 04:05:06.789' DAY TO SECOND(3) AS days;
SELECT * FROM times;
-- > d,t,micros,nanos,instant,months,days
-- > 0001-01-01,23:59:59,1969-12-31 23:59:59.999999,2026-03-02 08:01:00.123456789,1969-12-31 23:59:59.999+00,-1 years -2 mons,3 days 04:05:06.789

CREATE MATERIALIZED TABLE nested AS SELECT
  ARRAY[1.5, CAST(NULL AS DECIMAL(2, 1))] AS numbers, ARRAY['a', 'b'] AS words, ARRAY[ARRAY[1], ARRAY[2, 3]] AS ragged,
  MAP['k', 9007199254740993] AS m, CAST(ROW(1, 'x') AS ROW<id INT, tag STRING>) AS r;
SELECT numbers[1] AS first, numbers[2] AS second, words[2] AS word, ragged #>> '{1,1}' AS deep, m ->> 'k' AS k, r ->> 'tag' AS tag
FROM nested;
-- > first,second,word,deep,k,tag
-- > 1.5,,b,3,9007199254740993,x

-- Seeded decimals of every length come back as they went in.
SELECT setseed(0.5) IS NULL AS unseeded;
-- > unseeded
-- > f
CREATE TABLE given AS SELECT
  (x * 1e14)::numeric(18, 3) AS a, x::numeric(18, 17) AS b, (x * 1e17)::numeric(18, 0) AS c, (x * 1e7)::numeric(12, 4) AS d,
  (x * 1e35)::numeric(38, 2) AS e, (x / 10)::numeric(38, 38) AS f
FROM (SELECT (random()::numeric + random()::numeric / 1e15 + random()::numeric / 1e30 - 0.5) * 0.1 ^ (i % 40) AS x
      FROM generate_series(1, 5000) i) scaled;
CREATE MATERIALIZED TABLE copied AS SELECT * FROM given;
SELECT (SELECT count(*) FROM copied) AS n, count(*) AS changed
FROM (SELECT g::text FROM given g EXCEPT ALL SELECT w::text FROM copied w) lost;
-- > n,changed
-- > 5000,0

CREATE MATERIALIZED TABLE clash AS SELECT 1 AS n, 2 AS N;
-- error: "n"
CREATE MATERIALIZED TABLE given AS SELECT 1 AS n;
-- error: already exists
