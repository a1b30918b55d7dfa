-- A stream that has gone idle lets the other move time.
CREATE TABLE busy (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('scan.watermark.idle-timeout' = '0');
CREATE TABLE quiet (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '1' MINUTE)
WITH ('scan.watermark.idle-timeout' = '4 s');
CREATE MATERIALIZED TABLE t AS
WITH together AS (SELECT ts FROM busy UNION ALL SELECT ts FROM quiet)
SELECT window_start, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE together, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end;
INSERT INTO busy VALUES ('a', '2026-03-02 00:00:01'), ('b', '2026-03-02 00:00:30');
-- eventually
SELECT * FROM t;
-- > window_start,n
-- > 2026-03-02 00:00:00,1

-- Once it is back it holds time again, although its longer delay keeps it behind, so only its first row is too late.
-- Its writer keeps it from going idle meanwhile.
DO $$
BEGIN
  INSERT INTO quiet VALUES ('too late', '2026-03-02 00:00:02');
  COMMIT;
  FOR i IN 1..1200 LOOP
    EXIT WHEN EXISTS (SELECT FROM weir.late_rows WHERE name = 't');
    INSERT INTO quiet VALUES ('filler', '2026-03-02 00:00:45');
    COMMIT;
    PERFORM pg_sleep(0.05);
  END LOOP;
  INSERT INTO busy VALUES ('ahead', '2026-03-02 00:01:00');
  COMMIT;
  FOR i IN 1..1200 LOOP
    EXIT WHEN EXISTS (SELECT FROM weir.partitions WHERE source = 'busy' AND watermark = '2026-03-02 00:01:00');
    INSERT INTO quiet VALUES ('filler', '2026-03-02 00:00:45');
    COMMIT;
    PERFORM pg_sleep(0.05);
  END LOOP;
  INSERT INTO quiet VALUES ('on time', '2026-03-02 00:00:31');
END
$$;
CALL weir.advance('t', '2026-03-02 00:00:40');
SELECT n FROM t WHERE window_start = '2026-03-02 00:00:30';
-- > n
-- > 2
SELECT source, data ->> 'k' AS k FROM weir.late_rows WHERE name = 't';
-- > source,k
-- > quiet,too late
