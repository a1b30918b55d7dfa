INSERT INTO till_sales SELECT * FROM generate_till_sales('2026-03-02 09:00', '2026-03-02 11:00');
INSERT INTO web_sales SELECT * FROM generate_web_sales('2026-03-02 09:00', '2026-03-02 11:00');

-- With two sources, timing decides which rows are too late. The answer after REFRESH does not depend on it.
CALL weir.advance('regional_sales', TIMESTAMP '2026-03-03 00:00:00');
ALTER MATERIALIZED TABLE regional_sales REFRESH;

SELECT region, sum(sales) AS sales, sum(total) AS total, max(total) AS best_5_minutes
FROM regional_sales GROUP BY region ORDER BY region;
