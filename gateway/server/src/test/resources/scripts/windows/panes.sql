CREATE FUNCTION seconds(t timestamp) RETURNS int RETURN extract(epoch FROM t - timestamp '2026-03-02');

CREATE TABLE events (ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE latest_n WITH ('allowed-lateness' = '20 s', 'early-fire' = '2 rows', 'panes' = 'latest') AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
CREATE MATERIALIZED TABLE accumulating_n WITH ('allowed-lateness' = '20 s', 'early-fire' = '2 rows', 'panes' = 'accumulating') AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
CREATE MATERIALIZED TABLE discarding_n WITH ('allowed-lateness' = '20 s', 'early-fire' = '2 rows', 'panes' = 'discarding') AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
CREATE MATERIALIZED TABLE timed_n WITH ('early-fire' = '200 ms') AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(SESSION(TABLE events, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;

INSERT INTO events VALUES ('2026-03-02 00:00:01'), ('2026-03-02 00:00:02'), ('2026-03-02 00:00:03');
CALL weir.flush('latest_n');
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM latest_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,2
-- eventually
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM timed_n ORDER BY 1, 2;
-- > s,e,n
-- > 1,13,3

INSERT INTO events VALUES ('2026-03-02 00:00:12'), ('2026-03-02 00:00:04');
CALL weir.flush('latest_n');
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM latest_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,10,4
CALL weir.flush('accumulating_n');
SELECT pane_index, pane_timing, n FROM accumulating_n ORDER BY 1;
-- > pane_index,pane_timing,n
-- > 0,early,2
-- > 1,on_time,3
-- > 2,late,4
CALL weir.flush('discarding_n');
SELECT pane_index, pane_timing, n FROM discarding_n ORDER BY 1;
-- > pane_index,pane_timing,n
-- > 0,early,2
-- > 1,on_time,1
-- > 2,late,1
-- eventually
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM timed_n ORDER BY 1, 2;
-- > s,e,n
-- > 1,22,5
