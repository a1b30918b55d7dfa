CREATE FUNCTION seconds(t timestamp) RETURNS int RETURN extract(epoch FROM t - timestamp '2026-03-02');

-- Results that have been committed are replaced when their sessions change.
CREATE TABLE visits (ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE visits_n WITH ('allowed-lateness' = '60 s') AS SELECT window_start, window_end, COUNT(*) AS n
FROM TABLE(SESSION(TABLE visits, DESCRIPTOR(ts), INTERVAL '10' SECOND))
GROUP BY window_start, window_end;
INSERT INTO visits VALUES ('2026-03-02 00:00:05'), ('2026-03-02 00:00:23'), ('2026-03-02 00:00:50');
CALL weir.flush('visits_n');
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM visits_n ORDER BY 1, 2;
-- > s,e,n
-- > 5,15,1
-- > 23,33,1

INSERT INTO visits VALUES ('2026-03-02 00:00:14');
CALL weir.flush('visits_n');
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM visits_n ORDER BY 1, 2;
-- > s,e,n
-- > 5,33,3

INSERT INTO visits VALUES ('2026-03-02 00:00:00');
CALL weir.flush('visits_n');
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM visits_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,33,4

INSERT INTO visits VALUES ('2026-03-02 00:00:33'), ('2026-03-02 00:00:42');
CALL weir.flush('visits_n');
SELECT seconds(window_start) AS s, seconds(window_end) AS e, n FROM visits_n ORDER BY 1, 2;
-- > s,e,n
-- > 0,60,7
