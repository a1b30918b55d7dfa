-- Branch volume: count and sum per branch per 5 minutes, reconciled at the end of the day.
--   ./weir run sql/seeded.sql sql/branch-volume/*.sql

DROP MATERIALIZED TABLE IF EXISTS branch_volume;
DROP TABLE IF EXISTS branch_txns;

CREATE TABLE branch_txns (
  branch STRING, amount DECIMAL(12,2), ts TIMESTAMP(3),
  WATERMARK FOR ts AS ts - INTERVAL '1' MINUTE);

-- A window is written 1 minute after its end, and corrected for 1 minute more. Later rows wait in weir.late_rows.
CREATE MATERIALIZED TABLE branch_volume WITH ('allowed-lateness' = '1 min') AS
SELECT window_start, window_end, branch, COUNT(*) AS txns, SUM(amount) AS total
FROM TUMBLE(TABLE branch_txns, DESCRIPTOR(ts), INTERVAL '5' MINUTE)
GROUP BY window_start, window_end, branch;
