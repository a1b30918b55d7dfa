CREATE VIEW expected_unmatched_payments AS
SELECT date_trunc('hour', paid_at), date_trunc('hour', paid_at) + '1 hour' AS finish, payment_id, shop,
       p.amount AS paid, s.amount AS settled
FROM (shop_payments AS p JOIN shop_names USING (shop_id)) FULL JOIN shop_settlements AS s USING (payment_id, paid_at)
WHERE p.amount IS NULL OR s.amount IS NULL OR p.amount <> s.amount;
