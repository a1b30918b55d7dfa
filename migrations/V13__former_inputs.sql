-- A rebuild keeps the late and rejected rows of a source that it leaves behind, and that source's grants still decide
-- who sees them. This is false for such a source, unless rows that may mix all the old inputs' values were kept too.
ALTER TABLE weir.job_inputs ADD COLUMN in_results boolean NOT NULL DEFAULT true;

CREATE OR REPLACE VIEW weir.readable_inputs AS
WITH inputs AS (
    SELECT j.id AS job_id, j.name, i.source, i.in_results,
           CASE WHEN c.oid IS NULL THEN pg_has_role('weir_admin', 'USAGE') AND (j.kind <> 'query' OR i.relation IS NULL)
                ELSE has_table_privilege(c.oid, 'SELECT') AND has_schema_privilege(c.relnamespace, 'USAGE')
                    AND NOT row_security_active(c.oid)
                    AND (own OR c.relkind NOT IN ('v', 'f') OR c.oid IN (SELECT relation FROM weir.definitions))
           END AS readable
    FROM weir.jobs j
    JOIN weir.job_inputs i ON i.job_id = j.id
    LEFT JOIN pg_class c ON c.oid = i.relation,
    LATERAL (SELECT EXISTS (SELECT FROM pg_roles WHERE oid = j.owner AND pg_has_role(oid, 'USAGE'))) AS viewer (own)
    WHERE j.published AND (j.kind <> 'query' OR own OR pg_has_role('weir_admin', 'USAGE')))
SELECT job_id, name, source FROM inputs WHERE readable
UNION ALL
SELECT job_id, name, '' FROM inputs WHERE in_results GROUP BY job_id, name HAVING bool_and(readable);
