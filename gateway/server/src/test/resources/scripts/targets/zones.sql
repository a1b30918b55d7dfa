-- A time goes between a wall clock and an instant in the job's zone, whichever of them is declared.
SET 'table.local-time-zone' = 'America/New_York';
SET TIME ZONE 'UTC';
CREATE TABLE s (ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts);
INSERT INTO s VALUES ('2026-03-02 15:00:30Z');
CREATE TABLE times (a timestamptz, b timestamptz, c timestamp, d timestamp, e timestamptz, f timestamp, g date);
CREATE TABLE sink (a TIMESTAMP(3), b TIMESTAMP_LTZ(3), c TIMESTAMP(3), d TIMESTAMP_LTZ(3), e TIMESTAMP_LTZ(9),
  f TIMESTAMP_LTZ(9), g TIMESTAMP_LTZ(3))
WITH (${jdbc}, 'table-name' = 'times');

INSERT INTO sink
SELECT window_start, window_start, MAX(ts), MAX(ts), MAX(ts), MAX(ts), MAX(ts) + INTERVAL '10' HOUR
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end;
CALL weir.advance('sink', '2026-03-02 15:01Z');
SELECT * FROM times;
-- > a,b,c,d,e,f,g
-- > 2026-03-02 15:00:00+00,2026-03-02 15:00:00+00,2026-03-02 10:00:30,2026-03-02 10:00:30,2026-03-02 15:00:30+00,2026-03-02 10:00:30,2026-03-02
STOP JOB 'sink';

-- So it does into an ordinary table, whatever the zone of the connection.
TRUNCATE times;
CREATE TABLE once AS SELECT ts FROM s;
INSERT INTO times (a, c, g) SELECT CAST(`ts` AS TIMESTAMP(3)), ts, ts + INTERVAL '10' HOUR FROM once;
SELECT a, c, g FROM times;
-- > a,c,g
-- > 2026-03-02 15:00:30+00,2026-03-02 10:00:30,2026-03-02

SET 'table.local-time-zone' = 'GMT+07:00';
TRUNCATE times;
INSERT INTO sink (a) VALUES (TIMESTAMP '2026-03-02 10:00:00');
INSERT INTO times (a) SELECT TIMESTAMP '2026-03-02 11:00:00' AS `a`;
SELECT a FROM times ORDER BY a;
-- > a
-- > 2026-03-02 03:00:00+00
-- > 2026-03-02 04:00:00+00
