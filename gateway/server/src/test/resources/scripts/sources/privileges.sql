CREATE ROLE ann IN ROLE weir_analyst;
CREATE TABLE s (id INT, ts TIMESTAMP(3), seen AS PROCTIME(), WATERMARK FOR ts AS ts);
CREATE TABLE names (id integer PRIMARY KEY, shown boolean);
INSERT INTO names SELECT i, i % 2 = 0 FROM generate_series(1, 40) i;
ALTER TABLE names ENABLE ROW LEVEL SECURITY;
CREATE POLICY only_shown ON names USING (shown);
GRANT SELECT ON s, names TO ann;
INSERT INTO s SELECT i, '2026-03-02' FROM generate_series(1, 40) i;

-- Row security holds in a scan, and in every lookup, even once the driver has prepared its statement.
SET ROLE ann;
CREATE MATERIALIZED TABLE scanned AS SELECT id FROM names;
CREATE MATERIALIZED TABLE looked_up AS SELECT s.id FROM s JOIN names FOR SYSTEM_TIME AS OF s.seen AS n ON n.id = s.id;
CALL weir.flush('looked_up');
SELECT (SELECT count(*) FROM scanned) AS scanned, (SELECT count(*) FROM looked_up) AS looked_up;
-- > scanned,looked_up
-- > 20,20
RESET ROLE;
