-- An admin's own scalar and aggregate functions. In a checkout that ./weir has built, compile, pack and declare them:
--   javac -cp 'gateway/server/target/launch/lib/*' -d target/own-functions sql/own-functions/*.java
--   jar cf target/own-functions.jar -C target/own-functions .
--   ./weir run sql/own-functions/functions.sql
-- They are there for every role from then on, after a restart too.

CREATE FUNCTION IF NOT EXISTS mask_card AS 'example.MaskCard' USING JAR 'target/own-functions.jar';
CREATE FUNCTION IF NOT EXISTS weighted_avg AS 'example.WeightedAvg' USING JAR 'target/own-functions.jar';

SELECT mask_card(card) AS card, weighted_avg(price, units) AS unit_price
FROM (VALUES ('4000123412341234', 2.0, 3), ('4000123412341234', 4.0, 1)) AS sales (card, price, units)
GROUP BY mask_card(card);
