CREATE TABLE events (k STRING, ts TIMESTAMP(3), seen AS PROCTIME(), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE per_second AS SELECT window_start, k, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(seen), INTERVAL '1' SECOND)) GROUP BY window_start, window_end, k;
INSERT INTO events VALUES ('a', '2001-01-01'), ('a', '2000-01-01'), ('b', '2002-01-01');

-- The clock closes the window, with no further input.
-- eventually
SELECT k, sum(n) AS n, bool_and(window_start > '2020-01-01') AS recent FROM per_second GROUP BY k ORDER BY k;
-- > k,n,recent
-- > a,2,t
-- > b,1,t

-- The end of input closes every window.
SELECT k, COUNT(*) AS n FROM TABLE(SESSION(TABLE events PARTITION BY k, DESCRIPTOR(seen), INTERVAL '1' HOUR))
GROUP BY window_start, window_end, k ORDER BY k;
-- > k,n
-- > a,2
-- > b,1
