INSERT INTO card_tries SELECT * FROM generate_card_tries('2026-03-02 09:00', '2026-03-02 12:00');
CALL weir.advance('card_testing', TIMESTAMP '2026-03-03 00:00:00');

SELECT card, window_start AS first_try, last_try - window_start AS span, tries, total
FROM card_testing ORDER BY first_try, card;
