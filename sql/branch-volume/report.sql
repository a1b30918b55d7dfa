INSERT INTO branch_txns SELECT * FROM generate_branch_txns('2026-03-02 08:00', '2026-03-02 17:00');

-- Close the day, keep the figures as they stood, and bring in the rows that came too late.
CALL weir.advance('branch_volume', TIMESTAMP '2026-03-03 00:00:00');
DROP TABLE IF EXISTS branch_volume_at_close;
CREATE TABLE branch_volume_at_close AS SELECT * FROM branch_volume;
ALTER MATERIALIZED TABLE branch_volume REFRESH;

-- What the late rows changed.
SELECT branch,
       sum(closed.txns) AS txns_at_close,
       sum(reconciled.txns) AS txns_reconciled,
       count(*) FILTER (WHERE reconciled.txns IS DISTINCT FROM closed.txns) AS windows_changed,
       sum(reconciled.total) - sum(closed.total) AS amount_added
FROM branch_volume AS reconciled LEFT JOIN branch_volume_at_close AS closed USING (window_start, branch)
GROUP BY branch ORDER BY branch;
