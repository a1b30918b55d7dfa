-- What INSERT INTO writes to a folder reads back as it was.
CREATE TABLE s (k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO s VALUES ('a/b=..', 1, '2026-03-02 08:00:00.123'), (NULL, 2, '2026-03-02'), ('', 3, '2026-03-02'),
  (E'x,"y"\n;z', NULL, '1969-12-31 23:59:59.999'), (repeat('long', 100), 5, '2026-03-02');

CREATE TABLE as_csv (k STRING, v INT, ts TIMESTAMP(3), d DECIMAL(10,2), x DOUBLE, t TIME(3), i TIMESTAMP_LTZ(3), b BOOLEAN)
WITH ('connector' = 'filesystem', 'path' = '${dir}/csv', 'format' = 'csv', 'csv.null-literal' = 'NULL');
CREATE TABLE as_json WITH ('connector' = 'filesystem', 'path' = '${dir}/json', 'format' = 'json') LIKE as_csv (EXCLUDING OPTIONS);
CREATE VIEW wide AS SELECT `k`, v, ts, CAST(v * 100 AS DECIMAL(10,2)) AS d, v / 3e0 AS x, CAST(ts AS TIME(3)) AS t,
  CAST(ts AS TIMESTAMP_LTZ(3)) AS i, v > 1 AS b FROM s;
INSERT INTO as_csv SELECT * FROM wide;
INSERT INTO as_json SELECT * FROM wide;
CALL weir.flush('as_csv');
STOP JOB 'as_json';
CREATE TABLE given AS SELECT * FROM wide;
CREATE TABLE from_csv AS SELECT * FROM as_csv;
CREATE TABLE from_json AS SELECT * FROM as_json;
(TABLE given EXCEPT ALL TABLE from_json) UNION ALL (TABLE from_json EXCEPT ALL TABLE given);
-- > k,v,ts,d,x,t,i,b
(TABLE given EXCEPT ALL TABLE from_csv) UNION ALL (TABLE from_csv EXCEPT ALL TABLE given);
-- > k,v,ts,d,x,t,i,b
SELECT t FROM from_json WHERE v = 1;
-- > t
-- > 08:00:00.123

-- The columns of PARTITIONED BY are in folder names, which can't hold every value.
CREATE TABLE parted (k STRING, v INT, `day` DATE) PARTITIONED BY (`day`, k)
WITH ('connector' = 'filesystem', 'path' = '${dir}/parted', 'format' = 'json');
INSERT INTO parted SELECT k, v, ts FROM s;
CALL weir.flush('parted');
INSERT INTO parted PARTITION (`day` = '2020-01-01', k = 'fixed') VALUES (9);
SELECT REPLACE(k, CHR(10), '~') AS k, v, `day` FROM parted ORDER BY v NULLS FIRST;
-- > k,v,day
-- > "x,""y""~;z",,1969-12-31
-- > a/b=..,1,2026-03-02
-- > ,2,2026-03-02
-- > fixed,9,2020-01-01
SELECT reason FROM weir.rejected_rows WHERE name = 'parted' ORDER BY id;
-- > reason
-- > "The result can't be written: a folder's name can't tell this ""k"" from NULL."
-- > The result can't be written: a folder's name may have 255 bytes.

-- A job goes on through many commits to the same folders, and through a restart.
CREATE TABLE drips (n INT, k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE TABLE dripped (n INT, k STRING) PARTITIONED BY (k)
WITH ('connector' = 'filesystem', 'path' = '${dir}/dripped', 'format' = 'csv');
INSERT INTO dripped SELECT n, k FROM drips;
INSERT INTO drips VALUES (1, 'a', '2026-03-02');
CALL weir.flush('dripped');
INSERT INTO drips VALUES (2, 'a', '2026-03-02');
CALL weir.flush('dripped');
ALTER MATERIALIZED TABLE dripped SUSPEND;
INSERT INTO drips VALUES (3, 'b', '2026-03-02');
ALTER MATERIALIZED TABLE dripped RESUME;
CALL weir.flush('dripped');
SELECT n, k FROM dripped ORDER BY n;
-- > n,k
-- > 1,a
-- > 2,a
-- > 3,b

-- Many folders and small files. Input that ends gives only the final rows of a GROUP BY.
CREATE TABLE numbers AS SELECT n FROM generate_series(1, 3000) n;
CREATE TABLE many (n INT, p INT) PARTITIONED BY (p)
WITH ('connector' = 'filesystem', 'path' = '${dir}/many', 'format' = 'csv', 'sink.rolling-policy.file-size' = '100 b');
INSERT INTO many SELECT n, MOD(n, 70) FROM numbers GROUP BY n;
SELECT COUNT(*) AS n, COUNT(DISTINCT n) AS kinds, COUNT(*) FILTER (WHERE p <> MOD(n, 70)) AS astray FROM many;
-- > n,kinds,astray
-- > 3000,3000,0

-- A row whose only value is NULL is no blank line, which would be skipped.
CREATE TABLE lone (n INT) WITH ('connector' = 'filesystem', 'path' = '${dir}/lone', 'format' = 'csv');
INSERT INTO lone VALUES (1), (CAST(NULL AS INT));
SELECT COUNT(*) AS n, COUNT(n) AS known FROM lone;
-- > n,known
-- > 2,1

CREATE TABLE lists (a ARRAY<STRING>) WITH ('connector' = 'filesystem', 'path' = '${dir}/lists', 'format' = 'csv');
INSERT INTO lists VALUES (ARRAY['a;b']);
-- error: CSV can't tell the texts within the column "a"

-- file: one.csv
-- | 1
INSERT INTO many /*+ OPTIONS('path' = '${dir}/one.csv') */ VALUES (1, 1);
-- error: is a file
INSERT INTO many /*+ OPTIONS('format' = 'raw') */ VALUES (1, 1);
-- error: can't write 'format' = 'raw' to the connector 'filesystem'
-- error: Use one of 'csv', 'json'
INSERT INTO many /*+ OPTIONS('auto-compaction' = 'true') */ VALUES (1, 1);
-- error: does not compact files
INSERT INTO many /*+ OPTIONS('sink.partition-commit.policy.kind' = 'success-file') */ VALUES (1, 1);
-- error: does not mark partitions as complete
INSERT INTO many /*+ OPTIONS('sink.delivery-guarantee' = 'twice') */ VALUES (1, 1);
-- error: 'twice' is not a valid value for 'sink.delivery-guarantee'
INSERT INTO many /*+ OPTIONS('sink.stock' = 'true') */ VALUES (1, 1);
-- error: sink.stock
