CREATE SCHEMA "Sales";
CREATE TYPE "Sales".tier AS ENUM ('gold', 'plain');
CREATE DOMAIN "Sales".code AS integer;
CREATE TABLE "Sales"."Shops" (
  id uuid PRIMARY KEY, "Name" varchar(20), info jsonb, share numeric, tier "Sales".tier, tiers "Sales".tier[], code "Sales".code);
INSERT INTO "Sales"."Shops" VALUES
  ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 'Hà Nội', '{"a": [1, 2.50]}', 0.123456789012345678,
   'gold', '{plain,NULL}', 7);

CREATE TABLE s (shop STRING, ts TIMESTAMP(3), seen AS PROCTIME(), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t AS
SELECT s.ts, shops.Name, shops.info, shops.share, shops.tier, shops.tiers
FROM s LEFT JOIN Sales.Shops FOR SYSTEM_TIME AS OF s.seen AS shops ON shops.id = s.shop;
INSERT INTO s VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '2026-03-02 00:00:01'), ('no uuid', '2026-03-02 00:00:02'),
  (NULL, '2026-03-02 00:00:03');
CALL weir.flush('t');
UPDATE "Sales"."Shops" SET "Name" = 'renamed';
INSERT INTO s VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '2026-03-02 00:00:04');
CALL weir.flush('t');
SELECT name, info, share, tier, tiers FROM t ORDER BY ts;
-- > name,info,share,tier,tiers
-- > Hà Nội,"{""a"": [1, 2.50]}",0.123456789012345678,gold,"{plain,NULL}"
-- > ,,,,
-- > ,,,,
-- > renamed,"{""a"": [1, 2.50]}",0.123456789012345678,gold,"{plain,NULL}"

-- A plain join looks rows up too.
CREATE MATERIALIZED TABLE joined AS SELECT shops.Name, shops.code, s.ts FROM s JOIN Sales.Shops AS shops ON shops.id = s.shop;
CALL weir.flush('joined');
ALTER MATERIALIZED TABLE joined SUSPEND;
ALTER MATERIALIZED TABLE joined RESUME;
INSERT INTO s VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '2026-03-02 00:00:05');
CALL weir.flush('joined');
SELECT name, code, count(*) FROM joined GROUP BY 1, 2;
-- > name,code,count
-- > renamed,7,3
