CREATE ROLE onlooker;
CREATE TABLE s (ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t AS SELECT window_start, COUNT(*) AS n
FROM TABLE(TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end;
INSERT INTO s VALUES ('2026-03-02 00:00:20'), ('2026-03-02 00:00:01'), ('9999-01-01');
CALL weir.flush('t');
CREATE VIEW seen AS SELECT (SELECT count(*) FROM weir.status) AS jobs, (SELECT count(*) FROM weir.partitions) AS partitions,
  (SELECT count(*) FROM weir.late_rows) AS late, (SELECT count(*) FROM weir.rejected_rows) AS rejected;
GRANT SELECT ON seen TO onlooker;

SET ROLE onlooker;
SELECT * FROM seen;
-- > jobs,partitions,late,rejected
-- > 0,0,0,0
SELECT count(*) FROM weir.jobs;
-- error: permission denied
RESET ROLE;

GRANT SELECT ON t TO onlooker;
SET ROLE onlooker;
SELECT * FROM seen;
-- > jobs,partitions,late,rejected
-- > 1,1,0,0
RESET ROLE;

GRANT SELECT ON s TO onlooker;
SET ROLE onlooker;
SELECT * FROM seen;
-- > jobs,partitions,late,rejected
-- > 1,1,1,1
RESET ROLE;

ALTER TABLE s ENABLE ROW LEVEL SECURITY;
SET ROLE onlooker;
SELECT * FROM seen;
-- > jobs,partitions,late,rejected
-- > 1,1,0,0
RESET ROLE;
