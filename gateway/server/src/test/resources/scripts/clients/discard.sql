-- What a pool sends between borrowers clears Flink's side of the session too.
CREATE TABLE plain (n int);
INSERT INTO plain VALUES (1);
CREATE VIEW epochs AS SELECT CAST(TO_TIMESTAMP_LTZ(0, 3) AS STRING) AS `epoch`;

SET 'table.local-time-zone' = 'Asia/Tokyo';
CREATE TEMPORARY VIEW plain AS SELECT 2 AS `n`;
DISCARD ALL;
SELECT n FROM plain;
-- > n
-- > 1
SELECT * FROM epochs;
-- > epoch
-- > 1970-01-01 00:00:00.000

SET 'table.local-time-zone' = 'Asia/Tokyo';
CREATE TEMPORARY VIEW plain AS SELECT 2 AS `n`;
RESET ALL;
SELECT n, `epoch` FROM plain, epochs;
-- > n,epoch
-- > 2,1970-01-01 00:00:00.000

SET 'table.local-time-zone' = 'Asia/Tokyo';
DISCARD TEMP;
SELECT n, `epoch` FROM plain, epochs;
-- > n,epoch
-- > 1,1970-01-01 09:00:00.000

-- One that is rolled back clears nothing.
BEGIN;
RESET ALL;
ROLLBACK;
SELECT * FROM epochs;
-- > epoch
-- > 1970-01-01 09:00:00.000
