-- Jobs, what they have committed, and the views that show it.

-- Tables that are still being filled, and the rows of queries, each of which only its owner may read.
CREATE SCHEMA weir_work;
GRANT USAGE ON SCHEMA weir_work TO PUBLIC;

-- Names this database's folder of checkpoints, so that it never takes another's for its own.
CREATE TABLE weir.installation (id uuid PRIMARY KEY);
INSERT INTO weir.installation VALUES (gen_random_uuid());

-- Event times here are wall-clock times in the job's zone, as window_start and window_end are.
CREATE TABLE weir.jobs (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    -- A 'query' has no table of its own, and is kept for a while only if it has late or rejected rows.
    kind text NOT NULL CHECK (kind IN ('table', 'insert', 'query')),
    schema_name text NOT NULL,
    table_name text NOT NULL,
    name text NOT NULL GENERATED ALWAYS AS
        (CASE schema_name WHEN 'public' THEN table_name ELSE schema_name || '.' || table_name END) STORED,
    -- Until it is published nobody sees it, and a restart clears it away.
    published boolean NOT NULL DEFAULT false,
    result regclass,
    owner regrole NOT NULL,
    sql text NOT NULL,
    settings jsonb NOT NULL,
    options jsonb NOT NULL,
    freshness_ms bigint NOT NULL,
    columns text NOT NULL,
    live boolean NOT NULL,
    -- The zone in which event times are read: UTC unless they are instants.
    event_zone text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    reconciled_at timestamptz,

    state text NOT NULL DEFAULT 'running' CHECK (state IN ('running', 'suspended', 'finished', 'failed')),
    error text,
    flink_job text,
    -- The fence: only this run may commit, and only the batch after this one.
    run bigint NOT NULL DEFAULT 0,
    committed_batch bigint NOT NULL DEFAULT 0,

    committed_at timestamptz,
    served_request bigint NOT NULL DEFAULT 0,
    watermark timestamp,
    final_through timestamp,
    lost_through timestamp,
    rows_in bigint NOT NULL DEFAULT 0,
    rows_corrected bigint NOT NULL DEFAULT 0,
    rows_too_late bigint NOT NULL DEFAULT 0,
    rows_rejected bigint NOT NULL DEFAULT 0,
    rows_written bigint NOT NULL DEFAULT 0,
    state_bytes bigint NOT NULL DEFAULT 0,
    checkpoint_bytes bigint NOT NULL DEFAULT 0,
    waiting_for text,
    notices text[] NOT NULL DEFAULT '{}'
) WITH (fillfactor = 50);
CREATE UNIQUE INDEX jobs_by_name ON weir.jobs (schema_name, table_name) WHERE published AND kind <> 'query';

CREATE TABLE weir.job_inputs (
    job_id bigint REFERENCES weir.jobs ON DELETE CASCADE,
    source text,
    -- Whose grants decide who sees its late and rejected rows; NULL for a session's temporary table.
    relation regclass,
    PRIMARY KEY (job_id, source)
);

-- Apart from weir.jobs, so that asking for a flush never waits for a commit.
CREATE TABLE weir.job_signals (
    job_id bigint PRIMARY KEY REFERENCES weir.jobs ON DELETE CASCADE,
    request bigint NOT NULL DEFAULT 0,
    advance_to bigint,
    -- The latest request that the next checkpoint would commit.
    reached bigint NOT NULL DEFAULT 0
);

CREATE TABLE weir.job_partitions (
    job_id bigint REFERENCES weir.jobs ON DELETE CASCADE,
    source text,
    partition text,
    position text NOT NULL,
    watermark timestamp,
    idle boolean NOT NULL,
    unread bigint NOT NULL,
    last_row_at timestamptz NOT NULL,
    PRIMARY KEY (job_id, source, partition)
) WITH (fillfactor = 50);

-- These two have a trigger in place of a foreign key, which would be checked for each row of a COPY.
CREATE TABLE weir.job_late_rows (
    job_id bigint NOT NULL,
    id bigint GENERATED ALWAYS AS IDENTITY,
    source text NOT NULL,
    event_time timestamp NOT NULL,
    watermark timestamp NOT NULL,
    data jsonb NOT NULL,
    reconciled_at timestamptz,
    PRIMARY KEY (job_id, id)
);

CREATE TABLE weir.job_rejected_rows (
    job_id bigint NOT NULL,
    id bigint GENERATED ALWAYS AS IDENTITY,
    source text NOT NULL,
    position text NOT NULL,
    raw text NOT NULL,
    reason text NOT NULL,
    rejected_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (job_id, id)
);

CREATE FUNCTION weir.forget_job_rows() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog AS $$
BEGIN
    DELETE FROM weir.job_late_rows WHERE job_id = OLD.id;
    DELETE FROM weir.job_rejected_rows WHERE job_id = OLD.id;
    RETURN NULL;
END $$;
CREATE TRIGGER forget_rows AFTER DELETE ON weir.jobs FOR EACH ROW EXECUTE FUNCTION weir.forget_job_rows();

-- How a result table has changed so that Weir must not write to it, or NULL. Weir writes with its own privileges, so
-- the table may carry code only if its owner has those privileges anyway.
CREATE FUNCTION weir.change_to_result(job bigint, result regclass, columns text[], types text[]) RETURNS text
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF result IS DISTINCT FROM (SELECT j.result FROM weir.jobs j WHERE j.id = job) THEN
        RETURN 'was replaced by another of the same name';
    END IF;
    RETURN coalesce(
        (SELECT format('no longer has the column %I of type %s', c.name, c.type)
         FROM unnest(columns, types) c (name, type)
         WHERE NOT EXISTS (SELECT FROM pg_attribute a
                           WHERE a.attrelid = result AND a.attname = c.name
                             AND format_type(a.atttypid, a.atttypmod) = c.type)
         LIMIT 1),
        (SELECT CASE
            WHEN EXISTS (SELECT FROM pg_trigger WHERE tgrelid = t.oid AND NOT tgisinternal) THEN 'has a trigger'
            WHEN EXISTS (SELECT FROM pg_rewrite WHERE ev_class = t.oid) THEN 'has a rule'
            WHEN EXISTS (SELECT FROM pg_constraint WHERE conrelid = t.oid AND contype IN ('c', 'x'))
                THEN 'has a check or exclusion constraint'
            WHEN EXISTS (SELECT FROM pg_attribute WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped
                           AND (atthasdef OR attname <> ALL (columns)))
                THEN 'has an added column or a default'
            WHEN EXISTS (SELECT FROM pg_inherits WHERE t.oid IN (inhrelid, inhparent)) THEN 'is a parent or child table'
            WHEN t.relforcerowsecurity THEN 'forces row security'
            -- Built-in functions, operators and types are never listed in pg_depend.
            WHEN EXISTS (SELECT FROM pg_depend d
                         WHERE d.refclassid IN ('pg_proc'::regclass, 'pg_operator'::regclass, 'pg_type'::regclass)
                           AND (d.classid, d.objid) IN (
                               SELECT 'pg_class'::regclass, indexrelid FROM pg_index WHERE indrelid = t.oid
                               UNION ALL
                               SELECT 'pg_statistic_ext'::regclass, oid FROM pg_statistic_ext WHERE stxrelid = t.oid))
                THEN 'has an index or statistics on a user-defined function'
            END
         FROM pg_class t
         WHERE t.oid = result AND NOT pg_has_role(t.relowner, current_user, 'MEMBER')));
END $$;
REVOKE ALL ON FUNCTION weir.change_to_result, weir.forget_job_rows FROM PUBLIC;

-- The jobs that the current role may see. Privilege functions in a view test the role that reads it.
CREATE VIEW weir.visible_jobs AS
SELECT * FROM weir.jobs j
WHERE published AND kind <> 'query'
  AND (pg_has_role('weir_admin', 'USAGE')
       OR (EXISTS (SELECT FROM pg_roles WHERE oid = j.owner AND pg_has_role(oid, 'USAGE')))
       OR has_table_privilege(result::oid, 'SELECT'));

-- The inputs whose every row the current role may read. A source of '' stands for all the inputs of its job.
CREATE VIEW weir.readable_inputs AS
WITH inputs AS (
    SELECT j.id AS job_id, j.name, i.source,
           CASE WHEN has_table_privilege(i.relation::oid, 'SELECT') IS NULL THEN pg_has_role('weir_admin', 'USAGE')
                ELSE has_table_privilege(i.relation::oid, 'SELECT') AND NOT row_security_active(i.relation::oid)
           END AS readable
    FROM weir.jobs j JOIN weir.job_inputs i ON i.job_id = j.id
    WHERE j.published
      AND (j.kind <> 'query' OR pg_has_role('weir_admin', 'USAGE')
           OR EXISTS (SELECT FROM pg_roles WHERE oid = j.owner AND pg_has_role(oid, 'USAGE'))))
SELECT job_id, name, source FROM inputs WHERE readable
UNION ALL
SELECT job_id, name, '' FROM inputs GROUP BY job_id, name HAVING bool_and(readable);

CREATE VIEW weir.status WITH (security_barrier) AS
SELECT name, state, watermark, final_through, rows_in, rows_corrected, rows_too_late, rows_rejected,
       greatest(state_bytes, checkpoint_bytes) AS state_bytes, waiting_for, error,
       rows_written, live, committed_at, reconciled_at, notices, pg_get_userbyid(owner) AS owner
FROM weir.visible_jobs;

CREATE VIEW weir.partitions WITH (security_barrier) AS
SELECT j.name, p.source, p.partition, p.watermark, p.idle, p.unread, p.last_row_at
FROM weir.job_partitions p JOIN weir.visible_jobs j ON j.id = p.job_id;

CREATE VIEW weir.late_rows WITH (security_barrier) AS
SELECT i.name, l.event_time, l.watermark, l.data, l.reconciled_at, nullif(l.source, '') AS source, l.id
FROM weir.job_late_rows l JOIN weir.readable_inputs i USING (job_id, source);

-- A rejected result, or a row that failed past its source, may hold values from any input.
CREATE VIEW weir.rejected_rows WITH (security_barrier) AS
SELECT i.name, r.source, r.position, r.raw, r.reason, r.rejected_at, r.id
FROM weir.job_rejected_rows r
LEFT JOIN weir.job_inputs own ON (own.job_id, own.source) = (r.job_id, r.source) AND r.position <> 'result'
JOIN weir.readable_inputs i ON (i.job_id, i.source) = (r.job_id, coalesce(own.source, ''));

GRANT SELECT ON weir.status, weir.partitions, weir.late_rows, weir.rejected_rows TO PUBLIC;
