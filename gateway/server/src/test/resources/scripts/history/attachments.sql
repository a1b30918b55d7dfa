CREATE TABLE s (tenant STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
CREATE MATERIALIZED TABLE t AS SELECT window_start, tenant, COUNT(*) AS n, MAX(v) AS top, MIN(v) AS least
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, tenant;
INSERT INTO s VALUES ('ann', 1, '2026-03-02 00:00:01'), ('bob', 2, '2026-03-02 00:00:02'), ('ann', 3, '2026-03-02 00:00:20');
CALL weir.flush('t');

CREATE ROLE ann;
CREATE ROLE keeper IN ROLE weir_analyst;
ALTER TABLE t OWNER TO keeper;
GRANT SELECT (tenant, n) ON t TO ann;
ALTER TABLE t ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON t USING (tenant = current_user);
CREATE INDEX by_least ON t (tenant, least);
CREATE INDEX by_top ON t (top);
COMMENT ON TABLE t IS 'Counts';
COMMENT ON COLUMN t.top IS 'Highest';
CREATE VIEW total AS SELECT sum(n) AS n FROM t;
CREATE TABLE remarks (window_start timestamp(3), tenant text, remark text,
  FOREIGN KEY (window_start, tenant) REFERENCES t (window_start, tenant) ON DELETE CASCADE);
INSERT INTO remarks VALUES ('2026-03-02 00:00:00', 'ann', 'checked');
CREATE TABLE audit (change text);
GRANT INSERT ON audit TO keeper;
CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO public.audit VALUES (TG_OP); RETURN NULL; END';
CREATE TRIGGER note AFTER INSERT OR UPDATE OR DELETE ON t FOR EACH ROW EXECUTE FUNCTION note();

-- One column is added and another widened.
ALTER MATERIALIZED TABLE t AS SELECT window_start, tenant, COUNT(*) AS n, CAST(MAX(v) AS BIGINT) AS top, MIN(v) AS least, COUNT(v) AS known
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, tenant;
SELECT (SELECT string_agg(change, ' ') FROM audit) AS changes, (TABLE total) AS total, (SELECT remark FROM remarks) AS remark,
  obj_description('t'::regclass) AS about, col_description('t'::regclass, 4) AS top, (SELECT pg_typeof(top) FROM t LIMIT 1) AS type,
  (SELECT string_agg(indexname, ' ' ORDER BY indexname) FROM pg_indexes WHERE tablename = 't') AS indexes;
-- > changes,total,remark,about,top,type,indexes
-- > UPDATE UPDATE,2,checked,Counts,Highest,bigint,by_least by_top t_key

-- What PostgreSQL could do only by dropping something is refused.
ALTER MATERIALIZED TABLE t AS SELECT window_start, tenant, COUNT(*) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, tenant;
-- error: The new query has no column "top", and index public.by_top depends on it.
DROP INDEX by_top, by_least;
ALTER MATERIALIZED TABLE t AS SELECT window_start, tenant, CAST(COUNT(*) AS DOUBLE) AS n
FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, tenant;
-- error: The column "n" would change from bigint to double precision, and view public.total depends on it.

-- The source has every row, so even the key and the windows may change.
DROP TABLE remarks;
ALTER MATERIALIZED TABLE t AS SELECT tenant, COUNT(*) AS n, ARRAY[MAX(v)] AS top FROM s GROUP BY tenant;
INSERT INTO s VALUES ('ann', 4, '2026-03-02 00:00:30');
CALL weir.flush('t');
SELECT * FROM t ORDER BY 1;
-- > tenant,n,top
-- > ann,3,{4}
-- > bob,1,{2}
SET ROLE ann;
SELECT tenant, n FROM t;
-- > tenant,n
-- > ann,3
SELECT top FROM t;
-- error: permission denied
RESET ROLE;
