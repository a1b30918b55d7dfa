-- file: clocks.csv
-- | t
-- | 17:41:44.747
-- | 17:41:44.5
-- file: clocks.json
-- | {"t": "17:41:44.747"}
CREATE TABLE from_csv (t TIME(3)) WITH ('connector' = 'filesystem', 'path' = '${dir}/clocks.csv', 'format' = 'csv');
CREATE TABLE from_json (t TIME(3)) WITH ('connector' = 'filesystem', 'path' = '${dir}/clocks.json', 'format' = 'json');
CREATE TABLE kept (t TIME(3), ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO kept VALUES ('17:41:44.747', '2026-03-02');

SELECT t, COUNT(*) AS n FROM (SELECT t FROM from_csv UNION ALL SELECT t FROM from_json UNION ALL SELECT t FROM kept)
GROUP BY t ORDER BY t;
-- > t,n
-- > 17:41:44.5,1
-- > 17:41:44.747,3

SELECT t, CAST(t AS STRING) AS written FROM from_csv WHERE t IN (TIME '17:41:44.747', TIME '17:41:44');
-- > t,written
-- > 17:41:44.747,17:41:44.747

SELECT t FROM from_csv WHERE t = TIME '17:41:44.5';
-- > t
-- > 17:41:44.5
