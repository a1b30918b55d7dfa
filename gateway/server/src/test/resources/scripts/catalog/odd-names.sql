-- file: rows.csv
-- | x,1,2026-03-02 00:00:01
CREATE SCHEMA "It's; ""A""";
CREATE TABLE `It's; "A"`.`Se"lect; --` (`a"; DROP TABLE x; --` STRING, `b``'\ %s ?` INT, `From` TIMESTAMP(3), WATERMARK FOR `From` AS `From`)
COMMENT 'it''s \ $$' WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '${dir}/rows.csv');
CREATE VIEW `v.1 '?` AS SELECT * FROM `It's; "A"`.`Se"lect; --`;
CREATE MATERIALIZED TABLE `It's; "A"`.`Größe; '` COMMENT 'a '' b' AS
SELECT window_start, `a"; DROP TABLE x; --`, SUM(`b``'\ %s ?`) AS `Σ`
FROM TABLE(TUMBLE(TABLE `v.1 '?`, DESCRIPTOR(`From`), INTERVAL '1' MINUTE))
GROUP BY window_start, window_end, `a"; DROP TABLE x; --`;
SELECT "a""; drop table x; --" AS k, "σ" AS n FROM "It's; ""A"""."größe; '";
-- > k,n
-- > x,1
CALL weir.flush('It''s; "A".Größe; ''');
SHOW VIEWS;
-- > view name
-- > v.1 '?
DROP TABLE `It's; "A"`.`Se"lect; --`;
-- error: is in use by the job
DROP MATERIALIZED TABLE `It's; "A"`.`Größe; '`;
DROP VIEW `v.1 '?`;
DROP TABLE `It's; "A"`.`Se"lect; --`;

CREATE TABLE a_name_that_is_longer_than_the_sixty_three_bytes_that_postgres_keeps (ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
-- error: is longer than PostgreSQL's 63 bytes
CREATE TABLE twice (k INT, K INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
-- error: Columns "k" and "K" have one name in PostgreSQL.
