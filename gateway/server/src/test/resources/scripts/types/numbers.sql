-- A numeric with no size is a number, and so is a domain over one, money and an oid.
CREATE DOMAIN amount AS numeric(6, 2);
CREATE DOMAIN positive AS amount CHECK (VALUE > 0);
CREATE DOMAIN counts AS int[];
CREATE TABLE prices (
  n numeric, wide numeric(78, 0), fine numeric(50, 30), hundreds numeric(5, -2), tiny numeric(2, 4), d positive, m money, o oid,
  ns numeric[], ds positive[], cs counts, ms money[]);
INSERT INTO prices SELECT v, v, v, v * 100, v / 20000, v, v, v::int, ARRAY[v], ARRAY[v], ARRAY[v], ARRAY[v]
FROM unnest('{9,100,50.5}'::numeric[]) AS v;
SELECT MAX(`n`) AS n, MAX(wide) AS wide, MAX(fine) AS fine, MAX(hundreds) AS hundreds, MAX(tiny) AS tiny, MAX(d) AS d, MAX(m) AS m,
       MAX(o) AS o, MAX(ns[1]) AS ns, MAX(ds[1]) AS ds, MAX(cs[1]) AS cs, MAX(ms[1]) AS ms FROM prices;
-- > n,wide,fine,hundreds,tiny,d,m,o,ns,ds,cs,ms
-- > 100,100,100,10000,0.0050,100.00,100,100,100,100.00,100,100
SELECT `n` FROM prices WHERE n > 50 ORDER BY n;
-- > n
-- > 50.5
-- > 100

-- What Flink can't hold is a bad row, in a column that the query reads.
CREATE TYPE mood AS ENUM ('low', 'high');
CREATE TABLE odd (id int, big numeric, fine numeric, nan numeric, inf numeric, shifted int[], square mood[]);
INSERT INTO odd VALUES (1, 1e20, 1e-19, 'NaN', 'Infinity', '[0:1]={1,2}', '{{low},{high}}');
SELECT `id` FROM odd;
-- > id
-- > 1
SELECT `big` FROM odd;
-- error: does not fit DECIMAL(38, 18)
SELECT `fine` FROM odd;
-- error: does not fit DECIMAL(38, 18)
SELECT `nan` FROM odd;
-- error: NaN does not fit
SELECT `inf` FROM odd;
-- error: Infinity does not fit
SELECT `shifted` FROM odd;
-- error: first subscript is not 1
SELECT `square` FROM odd;
-- error: several dimensions

CREATE TABLE s (
  v NUMERIC, d DECIMAL, whole NUMERIC(5), list ARRAY<NUMERIC>, nested MAP<STRING, ROW<x DEC>>, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t AS SELECT v, d, whole, list[1] AS l, nested['k'].x AS x FROM s;
INSERT INTO s VALUES (19.99, 0.5, 7, '{1.25}', '{"k": {"x": 2.5}}', '2026-03-02');
INSERT INTO s (v, ts) VALUES (1e-19, '2026-03-02');
SELECT v FROM s ORDER BY weir_row;
-- > v
-- > 19.99
-- > 0.0000000000000000001
CALL weir.flush('t');
SELECT (v, d, whole, l, x) = (19.99, 0.5, 7, 1.25, 2.5) AS same FROM t;
-- > same
-- > t
SELECT reason FROM weir.rejected_rows WHERE name = 't';
-- > reason
-- > "Column ""v"": 1E-19 does not fit DECIMAL(38, 18)."

-- file: prices.csv
-- | 19.99
CREATE TABLE f (v NUMERIC) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/prices.csv');
SELECT v FROM f;
-- > v
-- > 19.99

-- A job of 0.1.0 has this setting, and reads as text what it always did.
SET 'weir.dialect' = '0.1';
SELECT MAX(`n`) AS n, MAX(d) AS d, MAX(ns[1]) AS ns FROM prices;
-- > n,d,ns
-- > 9,9.00,9
