INSERT INTO shop_payments SELECT * FROM generate_shop_payments('2026-03-02 09:00', '2026-03-02 13:00');
INSERT INTO shop_settlements SELECT * FROM generate_shop_settlements('2026-03-02 09:00', '2026-03-02 13:00');
CALL weir.advance('unmatched_payments', TIMESTAMP '2026-03-03 00:00:00');

SELECT CASE WHEN paid IS NULL THEN 'no such payment' WHEN settled IS NULL THEN 'not settled' ELSE 'wrong amount' END AS problem,
       shop, count(*) AS payments, sum(coalesce(paid, 0) - coalesce(settled, 0)) AS owed_to_us
FROM unmatched_payments GROUP BY problem, shop ORDER BY problem, shop;
