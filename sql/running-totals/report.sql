INSERT INTO merchant_sales SELECT * FROM generate_merchant_sales('2026-03-01 23:00', '2026-03-03 12:00');
CALL weir.advance('running_totals', TIMESTAMP '2026-03-05 00:00:00');
CALL weir.advance('top_merchants', TIMESTAMP '2026-03-05 00:00:00');

-- The leaders through one business day. Window bounds are times on the wall clock there.
SELECT window_end AS as_of, string_agg(merchant || ' ' || total, ', ' ORDER BY place) AS leaders
FROM top_merchants WHERE window_start = '2026-03-02 06:00'
GROUP BY window_end ORDER BY window_end;
