-- file: rates.json
-- | {"op": "c", "after": {"c": "EUR", "rate": 1, "ts": "2026-03-02 07:00:00"}}
-- | {"op": "u", "before": null, "after": {"c": "EUR", "rate": 2, "ts": "2026-03-02 08:00:00"}}
-- | {"op": "c", "after": {"c": "USD", "rate": 9, "ts": "2026-03-02 07:00:00"}}
-- | {"op": "u", "before": null, "after": {"c": "EUR", "rate": 3, "ts": "2026-03-02 09:00:00"}}
-- file: orders.txt
-- | 2026-03-02 07:30:00
-- | 2026-03-02 08:30:00
CREATE TABLE rates (c STRING, rate INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts, PRIMARY KEY (c) NOT ENFORCED)
WITH ('connector' = 'filesystem', 'path' = '${dir}/rates.json', 'format' = 'debezium-json');
CREATE TABLE orders (line STRING, c AS IF(line = '', 'USD', 'EUR'), ts AS CAST(line AS TIMESTAMP(3)), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/orders.txt', 'format' = 'raw');

SELECT o.ts, r.rate FROM orders o JOIN rates FOR SYSTEM_TIME AS OF o.ts AS r ON r.c = o.c ORDER BY 1;
-- > ts,rate
-- > 2026-03-02 07:30:00,1
-- > 2026-03-02 08:30:00,2

-- A row that an update takes out of the filter is gone.
SELECT c, rate FROM rates WHERE rate <> 3;
-- > c,rate
-- > USD,9

-- file: truncated.json
-- | {"op": "t"}
CREATE TABLE truncated (k INT) WITH ('connector' = 'filesystem', 'path' = '${dir}/truncated.json', 'format' = 'debezium-json');
SELECT * FROM truncated;
-- error: line 1: The record's "op" is "t", which is not an insert, an update or a delete.
-- error: 'debezium-json.ignore-parse-errors'

CREATE TABLE pair (a INT, b INT) WITH ('connector' = 'filesystem', 'path' = '${dir}/orders.txt', 'format' = 'raw');
-- error: The raw format holds exactly one column.
CREATE TABLE other (a INT) WITH ('connector' = 'mysql-cdc');
-- error: Weir reads datagen, filesystem, jdbc, kafka, upsert-kafka.
