-- A row every 5 s for two minutes. The id 'chain' comes every 10 s until 0:40, and each other id once.
CREATE TABLE s (id STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE over_hop AS SELECT window_start, SUM(n) AS n FROM TUMBLE((
    SELECT window_time AS t, COUNT(*) AS n FROM HOP(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '30' SECOND)
    GROUP BY window_start, window_end, window_time), DESCRIPTOR(t), INTERVAL '10' SECOND)
GROUP BY window_start, window_end;
CREATE MATERIALIZED TABLE over_dedup AS SELECT window_start, COUNT(*) AS n
FROM TUMBLE((SELECT * FROM DEDUPLICATE(TABLE s PARTITION BY id, INTERVAL '15' SECOND, DESCRIPTOR(ts))), DESCRIPTOR(rowtime), INTERVAL '10' SECOND)
GROUP BY window_start, window_end;
CREATE MATERIALIZED TABLE over_range AS SELECT window_start, SUM(n) AS n FROM TUMBLE((
    SELECT ts, COUNT(*) OVER (ORDER BY ts RANGE INTERVAL '20' SECOND PRECEDING) AS n FROM s), DESCRIPTOR(ts), INTERVAL '10' SECOND)
GROUP BY window_start, window_end;
CREATE MATERIALIZED TABLE over_join AS SELECT window_start, COUNT(*) AS n FROM TUMBLE((
    SELECT a.ts FROM s a JOIN s b ON CHAR_LENGTH(a.id) = CHAR_LENGTH(b.id) AND b.ts BETWEEN a.ts - INTERVAL '20' SECOND AND a.ts),
  DESCRIPTOR(ts), INTERVAL '10' SECOND)
GROUP BY window_start, window_end;
CREATE MATERIALIZED TABLE over_all AS SELECT window_start, SUM(n) AS n FROM TUMBLE((
    SELECT ts, COUNT(*) OVER (ORDER BY ts) AS n FROM s), DESCRIPTOR(ts), INTERVAL '10' SECOND)
GROUP BY window_start, window_end;
INSERT INTO s SELECT CASE WHEN second % 10 = 0 AND second <= 40 THEN 'chain' ELSE to_char(second, 'FM00000') END,
  timestamp '2026-03-02 00:00' + second * interval '1 s' FROM generate_series(0, 120, 5) second;
INSERT INTO s VALUES ('late!', '2026-03-02 00:01:21');
CALL weir.flush('over_hop');
CALL weir.flush('over_dedup');
CALL weir.flush('over_range');
CALL weir.flush('over_join');
CALL weir.flush('over_all');
CREATE VIEW everything AS
SELECT 'hop' AS query, window_start, n FROM over_hop UNION ALL SELECT 'dedup', * FROM over_dedup UNION ALL SELECT 'range', * FROM over_range
UNION ALL SELECT 'join', * FROM over_join UNION ALL SELECT 'all', * FROM over_all;
CREATE TABLE earlier (query text, window_start timestamp, n numeric);
INSERT INTO earlier TABLE everything;

DELETE FROM s WHERE ts < '2026-03-02 00:00:10';
ALTER MATERIALIZED TABLE over_hop REFRESH;
ALTER MATERIALIZED TABLE over_dedup REFRESH;
ALTER MATERIALIZED TABLE over_range REFRESH;
ALTER MATERIALIZED TABLE over_join REFRESH;
ALTER MATERIALIZED TABLE over_all REFRESH;
-- notice: 0 removed, 0 written

-- Only windows that the late row counts in have changed. The join holds time back, so its last ones are still open.
SELECT query, string_agg(to_char(window_start, 'MI:SS'), ' ' ORDER BY window_start) AS changed
FROM earlier FULL JOIN everything now USING (query, window_start) WHERE now.n IS DISTINCT FROM earlier.n GROUP BY 1 ORDER BY 1;
-- > query,changed
-- > dedup,01:20
-- > hop,01:20 01:30 01:40
-- > join,01:20 01:30
-- > range,01:20 01:30 01:40

-- A rebuild keeps the same windows, and is refused where they have no end.
ALTER MATERIALIZED TABLE over_dedup AS SELECT window_start, COUNT(*) AS n, 1 AS rebuilt
FROM TUMBLE((SELECT * FROM DEDUPLICATE(TABLE s PARTITION BY id, INTERVAL '15' SECOND, DESCRIPTOR(ts))), DESCRIPTOR(rowtime), INTERVAL '10' SECOND)
GROUP BY window_start, window_end;
SELECT string_agg(n || CASE WHEN rebuilt = 1 THEN '*' ELSE '' END, ' ' ORDER BY window_start) AS counts FROM over_dedup;
-- > counts
-- > 2 1 2 1 2 2 2* 2* 3* 2* 2* 2*
ALTER MATERIALIZED TABLE over_all AS SELECT window_start, SUM(n) AS n FROM TUMBLE((
    SELECT ts, COUNT(*) OVER (ORDER BY ts) AS n FROM s), DESCRIPTOR(ts), INTERVAL '10' SECOND)
GROUP BY window_start, window_end;
-- error: any window of the new query may depend on those rows
