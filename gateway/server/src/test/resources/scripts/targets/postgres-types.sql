-- A jdbc target may have any PostgreSQL type, and names that need quotes.
CREATE TYPE mood AS ENUM ('ok', 'sad');
CREATE DOMAIN code AS varchar(2) CHECK (VALUE <> 'no');
CREATE TABLE "PerMinute" ("userId" uuid PRIMARY KEY, "order" jsonb, mood mood, code code, address inet, ids uuid[],
  tags text[], nested jsonb, list json, bytes bytea, at time, day date, x float8, id serial);
CREATE TABLE sink (userId STRING, `order` STRING, mood STRING, CODE STRING, address STRING, ids ARRAY<STRING>,
  tags ARRAY<STRING>, nested ROW<a INT, b STRING>, list ARRAY<INT>, `bytes` BYTES, `at` TIME, `day` DATE, x DOUBLE,
  PRIMARY KEY (userId) NOT ENFORCED)
WITH (${jdbc}, 'table-name' = 'PerMinute');

INSERT INTO sink VALUES ('A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11', '{"n": 1}', 'sad', 'ab', '10.0.0.1',
  ARRAY['a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a12'], ARRAY['a,"b\', CAST(NULL AS STRING), 'NULL'], ROW(1, 'x'), ARRAY[1, 2], x'00ff',
  TIME '17:41:44', DATE '0001-01-01', CAST('NaN' AS DOUBLE));
SELECT * FROM "PerMinute";
-- > userId,order,mood,code,address,ids,tags,nested,list,bytes,at,day,x,id
-- > a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,"{""n"": 1}",sad,ab,10.0.0.1,{a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a12},"{""a,\""b\\"",NULL,""NULL""}","{""a"": 1, ""b"": ""x""}","[1, 2]",\x00ff,17:41:44,0001-01-01,NaN,1

-- What PostgreSQL refuses is set aside, and the other rows are written. Keys may differ as text and be one in the table.
TRUNCATE "PerMinute";
CREATE TABLE s (id STRING, code STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO s VALUES
  ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 'a', '2026-03-02'), ('A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11', 'b', '2026-03-02'),
  ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a12', 'c', '2026-03-02'), ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a12', 'long', '2026-03-02'),
  ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a13', 'no', '2026-03-02'), ('x', 'd', '2026-03-02'),
  ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a14', 'nul', '2026-03-02');
INSERT INTO sink (userId, CODE) SELECT id, IF(code = 'nul', CHR(0), code) FROM s;
CALL weir.flush('sink');
SELECT "userId", code FROM "PerMinute" ORDER BY 1;
-- > userId,code
-- > a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,b
-- > a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a12,c
SELECT reason FROM weir.rejected_rows WHERE name = 'sink' ORDER BY id;
-- > reason
-- > PostgreSQL refused: value too long for type character varying(2).
-- > "PostgreSQL refused: value for domain code violates check constraint ""code_check""."
-- > "PostgreSQL refused: invalid input syntax for type uuid: ""x""."
-- > "PostgreSQL refused: invalid byte sequence for encoding ""UTF8"": 0x00."
SELECT rows_in, rows_rejected, rows_written FROM weir.status WHERE name = 'sink';
-- > rows_in,rows_rejected,rows_written
-- > 7,4,3
STOP JOB 'sink';
INSERT INTO sink (userId) VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a19'), ('x');
-- error: invalid input syntax for type uuid
SELECT count(*) FROM "PerMinute";
-- > count
-- > 2

-- An ordinary table takes the same from a Flink query.
INSERT INTO `PerMinute` (userId, `order`, mood, ids)
SELECT 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a20', '[1]', 'ok', ARRAY['a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a21'];
SELECT "order", mood, ids FROM "PerMinute" WHERE mood = 'ok';
-- > order,mood,ids
-- > [1],ok,{a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a21}
INSERT INTO `PerMinute` (userId, code) SELECT 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a22', 'long';
-- error: value too long

-- A declaration that does not fit its target is refused before any row.
CREATE SCHEMA "My Schema";
CREATE TABLE "My Schema"."T" (n int, flag boolean, needed int NOT NULL);
CREATE TABLE misfit (n INT, flags BOOLEAN) WITH (${jdbc}, 'table-name' = 'My Schema.T');
INSERT INTO misfit VALUES (1, TRUE);
-- error: has no column "flags"
-- error: Did you mean "flag"?
DROP TABLE misfit;
CREATE TABLE misfit (n INT) WITH (${jdbc}, 'table-name' = '"My Schema"."T"');
INSERT INTO misfit VALUES (1);
-- error: leaves out the column "needed" of its target
DROP TABLE misfit;
CREATE TABLE misfit (needed INT, flag DATE) WITH (${jdbc}, 'table-name' = 'My Schema.T');
INSERT INTO misfit (needed) SELECT 1 FROM s;
-- error: column "flag" is of type boolean but expression is of type date
INSERT INTO misfit /*+ OPTIONS('table-name' = 'x; DROP TABLE s') */ (needed) VALUES (1);
-- error: The table x; DROP TABLE s does not exist.

CREATE TABLE other (n INT) WITH ('connector' = 'jdbc', 'url' = 'jdbc:mysql:none', 'table-name' = 't');
-- error: PostgreSQL only

-- Both of a stream's clocks are plain times in a target. A partition that is missing, or a constraint that is checked
-- at the commit, refuses only its row.
CREATE TABLE parents (id int PRIMARY KEY);
INSERT INTO parents VALUES (1), (3);
CREATE TABLE parted (id int REFERENCES parents DEFERRABLE INITIALLY DEFERRED, a timestamp, b timestamp, seen timestamptz,
  exact numeric, price money, bits bit(3), number int GENERATED ALWAYS AS IDENTITY) PARTITION BY RANGE (id);
CREATE TABLE low PARTITION OF parted FOR VALUES FROM (1) TO (3);
CREATE TABLE clocks (id INT, ts TIMESTAMP(3), seen AS PROCTIME(), WATERMARK FOR ts AS ts);
INSERT INTO clocks VALUES (1, '0044-03-15 12:00 BC'), (2, '2026-03-02'), (3, '2026-03-02');
CREATE TABLE to_parted (id INT, a TIMESTAMP(3), b TIMESTAMP(3), seen TIMESTAMP_LTZ(3), exact NUMERIC, price DECIMAL(10,2), bits STRING)
WITH (${jdbc}, 'table-name' = 'parted');
INSERT INTO to_parted SELECT id, ts, ts, seen, 19.99, 1.5, '101' FROM clocks;
CALL weir.flush('to_parted');
SELECT id, a, b, seen > '2020-01-01' AS seen, exact, price::numeric, bits FROM parted;
-- > id,a,b,seen,exact,price,bits
-- > 1,0044-03-15 12:00:00 BC,0044-03-15 12:00:00 BC,t,19.99,1.50,101
SELECT raw::jsonb ->> 'id' AS id FROM weir.rejected_rows WHERE name = 'to_parted' ORDER BY 1;
-- > id
-- > 2
-- > 3

-- Refused rows may be many.
CREATE TABLE odd ("$1 'n' %s" int CHECK ("$1 'n' %s" % 2 = 1));
CREATE TABLE to_odd (`$1 'n' %s` INT) WITH (${jdbc}, 'table-name' = 'odd');
STOP JOB 'to_parted';
INSERT INTO clocks SELECT id, '2026-03-02' FROM generate_series(4, 12000) id;
INSERT INTO to_odd SELECT id FROM clocks;
CALL weir.flush('to_odd');
SELECT rows_written, rows_rejected, (SELECT count(DISTINCT odd) FROM odd) AS stored FROM weir.status WHERE name = 'to_odd';
-- > rows_written,rows_rejected,stored
-- > 6000,6000,6000
