CREATE VIEW expected_running_totals AS
SELECT opening, step, merchant, sum(amount) AS total
FROM merchant_sales, timezone('Asia/Ho_Chi_Minh', ts) AS here, date_bin('1 day', here, '2000-01-01 06:00') AS opening,
     generate_series(date_trunc('hour', here) + '1 hour', opening + '1 day', '1 hour') AS step
GROUP BY opening, step, merchant;

CREATE VIEW expected_top_merchants AS
SELECT * FROM (
  SELECT *, rank() OVER (PARTITION BY step ORDER BY total DESC, merchant) AS place FROM expected_running_totals) AS ranked
WHERE place <= 3;
