-- A join's watermark is the lesser of its inputs'.
CREATE TABLE orders (ts TIMESTAMP(3), id INT, note STRING, WATERMARK FOR ts AS ts);
CREATE TABLE payments (ts TIMESTAMP(3), id INT, note STRING, WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE windowed AS
SELECT o.id FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '10' SECOND)) o JOIN TABLE(TUMBLE(TABLE payments, DESCRIPTOR(ts), INTERVAL '10' SECOND)) p
ON o.id = p.id AND o.window_start = p.window_start AND o.window_end = p.window_end;
CREATE MATERIALIZED TABLE timely AS
SELECT o.id FROM orders o JOIN payments p ON o.id = p.id AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '5' SECOND;
INSERT INTO payments VALUES ('2026-03-02 00:00:01', 0, 'starts');
INSERT INTO orders VALUES ('2026-03-02 00:00:01', 1, 'first'), ('2026-03-02 00:00:30', 9, 'ahead'), ('2026-03-02 00:00:02', 2, 'behind its own stream only');
CALL weir.flush('windowed');
CALL weir.flush('timely');
INSERT INTO payments VALUES ('2026-03-02 00:00:03', 1, 'first'), ('2026-03-02 00:00:04', 2, 'second'), ('2026-03-02 00:00:20', 8, 'ahead');
CALL weir.flush('windowed');
CALL weir.flush('timely');
INSERT INTO orders VALUES ('2026-03-02 00:00:03', 1, 'late');
CALL weir.flush('windowed');
CALL weir.flush('timely');

SELECT id FROM windowed ORDER BY id;
-- > id
-- > 1
-- > 2

SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'windowed' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:03,00:00:20,late

SELECT id FROM timely ORDER BY id;
-- > id
-- > 1
-- > 2

SELECT event_time::time AS at, watermark::time AS watermark, data ->> 'note' AS note FROM weir.late_rows WHERE name = 'timely' ORDER BY event_time;
-- > at,watermark,note
-- > 00:00:03,00:00:20,late
