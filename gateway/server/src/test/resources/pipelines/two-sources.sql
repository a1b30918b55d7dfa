CREATE VIEW expected_regional_sales AS
SELECT start, start + '5 min' AS finish, region, sum(amount), count(*)
FROM (TABLE till_sales UNION ALL TABLE web_sales) AS sales, date_bin('5 min', ts, 'epoch') AS start
GROUP BY start, region;
