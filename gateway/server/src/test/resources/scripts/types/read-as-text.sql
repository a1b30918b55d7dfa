-- Flink has only the text of these columns. Where that would give another answer than PostgreSQL's, the query is refused.
CREATE SCHEMA more;
CREATE EXTENSION citext SCHEMA more;
CREATE TYPE tier AS ENUM ('plain', 'gold');
CREATE TABLE t (id uuid, tier tier, span interval, ip inet, mail more.citext, code char(4));
INSERT INTO t VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 'gold', '9 days', '10.0.0.1', 'Lan', 'ab'),
  ('b0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 'plain', '10 days', '9.0.0.1', 'LAN', 'b');
CREATE TABLE s (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
INSERT INTO s VALUES ('A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11', '2026-03-02');

SELECT MAX(`tier`) FROM t;
-- error: column "tier" as text, so it can't sort it as PostgreSQL does.
SELECT `id` FROM t WHERE span BETWEEN '1 day' AND '9 days';
-- error: the interval column "span"
SELECT address FROM (SELECT `ip` AS address FROM t UNION ALL SELECT k FROM s) ORDER BY address;
-- error: the inet column "ip"
SELECT * FROM (SELECT ROW_NUMBER() OVER (ORDER BY t.tier) AS `n` FROM s JOIN t ON t.id = s.k) WHERE n = 1;
-- error: can't sort it
SELECT `id` FROM t WHERE ip IN ('10.0.0.1', '10.0.0.2');
-- error: can't compare it
SELECT `k` FROM s WHERE EXISTS (SELECT 1 FROM t WHERE id = 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11');
-- error: Write the uuid in small letters
SELECT COUNT(DISTINCT `mail`) FROM t;
-- error: LOWER(mail)

SELECT `tier`, MAX(id) AS id, MAX(CONCAT(span)) AS span, COUNT(DISTINCT LOWER(mail)) AS mails FROM t
WHERE tier <> 'plain' AND code = 'ab' AND id IN ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 'c0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11')
GROUP BY tier;
-- > tier,id,span,mails
-- > gold,a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11,9 days,1

-- A plain join finds the same rows in a query as in a live table.
SELECT `tier` FROM s JOIN t ON t.id = s.k;
-- > tier
-- > gold
CREATE MATERIALIZED TABLE joined AS SELECT tier FROM s JOIN t ON t.id = s.k;
CALL weir.flush('joined');
SELECT * FROM joined;
-- > tier
-- > gold
INSERT INTO s VALUES ('lan', '2026-03-02'), ('b  ', '2026-03-02');
SELECT COUNT(*) AS `n` FROM s JOIN t ON t.mail = s.k;
-- > n
-- > 2
SELECT `code` FROM t WHERE code IN (SELECT k FROM s);
-- > code
-- > b
SELECT `k` FROM s JOIN t ON t.ip = s.k;
-- error: Look it up with FOR SYSTEM_TIME AS OF
