-- A looked-up row that Flink can't hold costs only the rows that ask for it.
CREATE TABLE rates (k int PRIMARY KEY, rate numeric, note text);
INSERT INTO rates VALUES (1, 0.5, 'a'), (2, 'NaN', 'b'), (3, 1, repeat('x', 20000000));
CREATE TABLE asks (k INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE rated AS SELECT asks.k, rate, note FROM asks JOIN rates ON rates.k = asks.k;
INSERT INTO asks SELECT k, '2026-03-02' FROM generate_series(1, 3) AS k;
CALL weir.flush('rated');
SELECT k, note FROM rated;
-- > k,note
-- > 1,a
SELECT substring(reason FROM 'NaN does not fit|longer than the limit') AS why FROM weir.rejected_rows WHERE name = 'rated' ORDER BY id;
-- > why
-- > NaN does not fit
-- > longer than the limit
