CREATE VIEW arrived AS
SELECT branch, amount, date_bin('5 min', ts, 'epoch') AS window_start,
       max(ts) OVER (ORDER BY ordinality ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS latest_before
FROM generate_branch_txns('2026-03-02 08:00', '2026-03-02 17:00') WITH ORDINALITY;

CREATE VIEW expected_branch_volume AS
SELECT window_start, window_start + '5 min' AS window_end, branch, count(*), sum(amount)
FROM arrived GROUP BY window_start, branch;

-- A window is final once a row has come from 2 minutes after its end.
CREATE VIEW expected_branch_volume_at_close AS
SELECT window_start, window_start + '5 min' AS window_end, branch, count(*), sum(amount)
FROM arrived WHERE latest_before IS NULL OR latest_before < window_start + '7 min' GROUP BY window_start, branch;
