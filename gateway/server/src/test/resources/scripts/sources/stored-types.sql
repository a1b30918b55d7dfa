CREATE TABLE s (
  b BOOLEAN, tiny TINYINT, i INT, big BIGINT, f FLOAT, d DOUBLE, money DECIMAL(12,2), wide DECIMAL(38,10), txt STRING,
  bin BYTES, dt DATE, tm TIME(3), nano TIMESTAMP(9), at_utc TIMESTAMP_LTZ(6), list ARRAY<INT>, dict MAP<STRING, INT>,
  ts TIMESTAMP(3), arrived TIMESTAMP_LTZ(3) METADATA FROM 'timestamp' VIRTUAL, WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t AS SELECT * FROM s;
INSERT INTO s VALUES (
  true, -128, -1, 9223372036854775807, 1.5, 'NaN', -1234567890.05, 1234567890123456789012345678.0123456789, E'Việt\t😀',
  '\x00ff', '1969-12-31', '23:59:59.999', '2026-03-02 00:00:00.123456789', '1969-12-31 23:59:59.999999Z', '{1,NULL,3}',
  '{"k": 1}', '2026-03-02');
INSERT INTO s (ts) VALUES ('2026-03-02');
INSERT INTO s (money, list, ts) SELECT m, '{}', '2026-03-02' FROM unnest('{0,0.01,-0.5,10000,100000000,9999.99}'::numeric[]) m;
INSERT INTO s (tiny, ts) VALUES (128, '2026-03-02');
INSERT INTO s (money, ts) VALUES ('NaN', '2026-03-02');
CALL weir.flush('t');
SELECT count(*) AS same FROM (
  SELECT b, tiny, i, big, f, d, money, wide, txt, bin, dt, tm, nano::timestamp, at_utc, list, dict, ts, arrived FROM t
  INTERSECT ALL
  SELECT b, tiny, i, big, f, d, money, wide, txt, bin, dt, tm, nano::timestamp, at_utc, list, dict, ts,
         date_trunc('milliseconds', weir_time) FROM s) AS both_sides;
-- > same
-- > 8
SELECT position, reason FROM weir.rejected_rows WHERE name = 't' ORDER BY id;
-- > position,reason
-- > s row 9,"Column ""tiny"": 128 does not fit TINYINT."
-- > s row 10,"Column ""money"": NaN does not fit DECIMAL(12, 2)."

CREATE TABLE bad (ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('retension' = '1 d');
-- error: Did you mean "retention"?
CREATE TABLE bad (ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('scan.watermark.idle-timeout' = 'soon');
-- error: 'soon' is not a valid value for 'scan.watermark.idle-timeout'
CREATE TABLE bad (weir_row INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
-- error: has a column "weir_row" of its own
