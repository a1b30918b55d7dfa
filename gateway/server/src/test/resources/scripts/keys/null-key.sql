-- A NULL key is a key like any other, when it is corrected too.
CREATE TABLE events (ts TIMESTAMP(3), k STRING, WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE counts WITH ('allowed-lateness' = '1 min') AS
SELECT window_start, k, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;

-- Only key columns are selected, so a correction has nothing to set.
CREATE MATERIALIZED TABLE seen WITH ('allowed-lateness' = '1 min') AS
SELECT window_start, k FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;
INSERT INTO events VALUES ('2026-03-02 00:00:01', NULL), ('2026-03-02 00:00:20', 'a');
CALL weir.flush('counts');
CALL weir.flush('seen');
INSERT INTO events VALUES ('2026-03-02 00:00:02', NULL);
CALL weir.flush('counts');
CALL weir.flush('seen');

SELECT window_start::time AS start, k, n FROM counts;
-- > start,k,n
-- > 00:00:00,,2

SELECT window_start::time AS start, k FROM seen;
-- > start,k
-- > 00:00:00,
