-- On live input a row that fails is set aside, before the window or after it, and the job goes on.
CREATE TABLE events (ts TIMESTAMP(3), k STRING, v INT, WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE shares WITH ('allowed-lateness' = '1 min') AS
SELECT window_start, k, 100 / SUM(10 / v) AS share FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k;
CREATE MATERIALIZED TABLE totals AS
SELECT k, SUM(v) AS total, ROUND(AVG(v), 1) AS mean FROM events GROUP BY k HAVING SUM(v) <> 0;
INSERT INTO events VALUES ('2026-03-02 00:00:01', 'a', 5), ('2026-03-02 00:00:02', 'a', 0), ('2026-03-02 00:00:03', 'b', 5), ('2026-03-02 00:00:20', 'c', 1);
CALL weir.flush('shares');
SELECT k, share FROM shares ORDER BY k;
-- > k,share
-- > a,50
-- > b,50

CALL weir.flush('totals');
SELECT * FROM totals ORDER BY k;
-- > k,total,mean
-- > a,5,2.5
-- > b,5,5.0
-- > c,1,1.0

INSERT INTO events VALUES ('2026-03-02 00:00:04', 'b', -5);
CALL weir.flush('shares');
CALL weir.flush('totals');
SELECT k, share FROM shares;
-- > k,share
-- > a,50

SELECT k FROM totals ORDER BY k;
-- > k
-- > a
-- > c

SELECT source, reason FROM weir.rejected_rows WHERE name = 'shares';
-- > source,reason
-- > events,An expression failed: division by zero
-- > events,An expression failed: division by zero

-- A correction that overflows takes the window's earlier value with it.
CREATE MATERIALIZED TABLE sums WITH ('allowed-lateness' = '1 min') AS
SELECT window_start, k, SUM(v * 8e298) AS total FROM TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND)
GROUP BY window_start, window_end, k;
CALL weir.flush('sums');
INSERT INTO events VALUES ('2026-03-02 00:00:05', 'a', 2147483647), ('2026-03-02 00:00:05', 'a', 2147483647);
CALL weir.flush('sums');
SELECT k, total, (SELECT count(*) FROM weir.rejected_rows WHERE name = 'sums') AS rejected FROM sums;
-- > k,total,rejected
-- > b,0,1
