-- file: rows.csv
-- | 2026-03-02 00:01:00,1,second
-- | 2026-03-02 00:00:00,1,first
-- | 2026-03-02 00:00:00,1,twin
-- | 2026-03-02 00:59:59.999,1,just inside
-- | 2026-03-02 02:00:00,1,later
-- | 2026-03-02 02:30:00,2,other
-- | 2026-03-02 03:00:00,1,a horizon after
CREATE TABLE complete (ts TIMESTAMP(3), id INT, note STRING, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/rows.csv', 'format' = 'csv');
CREATE TABLE replayed (ts TIMESTAMP(3), id INT, note STRING, WATERMARK FOR ts AS ts - INTERVAL '1' MINUTE)
WITH ('connector' = 'filesystem', 'path' = '${dir}/rows.csv', 'format' = 'csv', 'source.replay' = 'true');

SELECT note, ts = rowtime AS same FROM DEDUPLICATE(TABLE complete PARTITION BY id, INTERVAL '1' HOUR, DESCRIPTOR(ts)) ORDER BY ts;
-- > note,same
-- > first,t
-- > later,t
-- > other,t
-- > a horizon after,t

WITH once AS (SELECT * FROM DEDUPLICATE(TABLE replayed PARTITION BY id, INTERVAL '1' HOUR, DESCRIPTOR(ts)))
SELECT window_start, LAST_N(note, 9, ts) AS notes FROM TUMBLE(TABLE once, DESCRIPTOR(rowtime), INTERVAL '2' HOUR)
GROUP BY window_start, window_end ORDER BY window_start;
-- > window_start,notes
-- > 2026-03-02 00:00:00,{first}
-- > 2026-03-02 02:00:00,"{later,other,""a horizon after""}"

-- By every column: only exact copies go.
CREATE VIEW stamps AS SELECT ts, id FROM complete;
SELECT COUNT(*) AS n FROM DEDUPLICATE(TABLE stamps PARTITION BY (ts, id), INTERVAL '365' DAY(3), DESCRIPTOR(ts));
-- > n
-- > 6

-- Live and row by row, with a restore while the id is remembered.
CREATE TABLE s (ts TIMESTAMP_LTZ(3), id INT, WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE kept AS
SELECT id, ts FROM DEDUPLICATE(TABLE s PARTITION BY id, INTERVAL '1' HOUR, DESCRIPTOR(ts));
INSERT INTO s VALUES ('2026-03-02 00:00:00Z', 1), ('2026-03-02 00:00:30Z', 2);
CALL weir.flush('kept');
ALTER MATERIALIZED TABLE kept SUSPEND;
ALTER MATERIALIZED TABLE kept RESUME;
INSERT INTO s VALUES ('2026-03-02 00:01:00Z', 1), ('2026-03-02 02:00:00Z', 1), ('2026-03-02 01:00:00Z', 3);
CALL weir.advance('kept', TIMESTAMP '2026-03-03 00:00:00');
SELECT * FROM kept ORDER BY ts;
-- > id,ts
-- > 1,2026-03-02 00:00:00+00
-- > 2,2026-03-02 00:00:30+00
-- > 1,2026-03-02 02:00:00+00
SELECT data->>'id' AS id FROM weir.late_rows WHERE name = 'kept';
-- > id
-- > 3

SELECT * FROM DEDUPLICATE(TABLE s PARTITION BY id, INTERVAL '0' HOUR, DESCRIPTOR(ts));
-- error: DEDUPLICATE needs a constant horizon above zero
