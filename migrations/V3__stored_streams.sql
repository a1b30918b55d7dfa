-- A stored stream is an ordinary table with three generated columns after the declared ones. Being generated, they
-- are left out of INSERT and COPY. A generated column may call only functions that claim to be immutable; those
-- without arguments are then evaluated once for each statement, which is what these need.
CREATE FUNCTION weir.writing_transaction() RETURNS bigint
    LANGUAGE plpgsql IMMUTABLE AS
'BEGIN RETURN pg_catalog.pg_current_xact_id()::pg_catalog.text::bigint; END';

CREATE FUNCTION weir.writing_time() RETURNS timestamptz
    LANGUAGE plpgsql IMMUTABLE AS
'BEGIN RETURN pg_catalog.statement_timestamp(); END';

CREATE FUNCTION weir.transaction_time() RETURNS timestamptz
    LANGUAGE plpgsql IMMUTABLE AS
'BEGIN RETURN pg_catalog.now(); END';

-- The unused argument makes this one run for each row. Only a superuser may bind it straight to nextval, which is faster.
DO $$
BEGIN
    CREATE FUNCTION weir.next_row(regclass, anyelement) RETURNS bigint LANGUAGE internal IMMUTABLE AS 'nextval_oid';
EXCEPTION WHEN insufficient_privilege THEN
    CREATE FUNCTION weir.next_row(regclass, anyelement) RETURNS bigint
        LANGUAGE plpgsql IMMUTABLE AS 'BEGIN RETURN pg_catalog.nextval($1); END';
END
$$;

CREATE SEQUENCE weir.stored_stream_ids;

CREATE TABLE weir.stored_streams (
    relation        regclass PRIMARY KEY,
    counter         regclass NOT NULL,
    retention       interval,
    deleted_through bigint   NOT NULL DEFAULT 0
);

CREATE TABLE weir.stream_readers (
    job_id        bigint      NOT NULL REFERENCES weir.jobs (id) ON DELETE CASCADE,
    relation      regclass    NOT NULL REFERENCES weir.stored_streams ON DELETE CASCADE,
    source        text        NOT NULL,
    already_there pg_snapshot NOT NULL,
    -- These differ once the row has been loaded from a dump, after which the job's position means nothing.
    registered    timestamptz NOT NULL DEFAULT now(),
    loaded        timestamptz GENERATED ALWAYS AS (weir.transaction_time()) STORED,
    PRIMARY KEY (job_id, relation)
);

-- A job has committed the rows of every transaction that is visible in its snapshot here.
CREATE VIEW weir.stream_progress AS
SELECT r.relation,
       j.table_name AS job,
       coalesce((nullif(p.position, '')::jsonb ->> 'at')::jsonb ->> 'through', '1:1:')::pg_snapshot AS through
FROM weir.stream_readers r
JOIN weir.jobs j ON j.id = r.job_id
LEFT JOIN weir.job_partitions p ON p.job_id = r.job_id AND p.source = r.source;

CREATE FUNCTION weir.refuse_stream_update() RETURNS trigger
    LANGUAGE plpgsql AS
$$
BEGIN
    RAISE EXCEPTION 'The rows of the stream "%" can''t be updated.', TG_TABLE_NAME
        USING ERRCODE = 'feature_not_supported',
              DETAIL = 'Jobs read each row once, so they would not see the change.',
              HINT = 'Insert a row that makes up for the wrong one.';
END
$$;

CREATE FUNCTION weir.guard_stream_removal() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET row_security = off AS
$$
DECLARE
    reader   record;
    unread   boolean;
    last_row bigint;
    intact   boolean;
BEGIN
    PERFORM weir.check_readable(TG_RELID);
    SELECT count(*) = 2 INTO intact FROM pg_attribute
    WHERE attrelid = TG_RELID AND attname IN ('weir_xid', 'weir_row') AND atttypid = 'bigint'::regtype;
    -- Under REPEATABLE READ the catalog may show the columns as they once were, so the rows are asked too.
    IF intact AND TG_OP = 'DELETE' THEN
        EXECUTE 'SELECT pg_typeof((SELECT weir_xid FROM removed LIMIT 0)) = $1
                    AND pg_typeof((SELECT weir_row FROM removed LIMIT 0)) = $1' INTO intact USING 'bigint'::regtype;
    END IF;
    IF NOT intact THEN
        RAISE EXCEPTION 'The stream "%" has lost the columns by which Weir reads it.', TG_TABLE_NAME
            USING ERRCODE = 'object_not_in_prerequisite_state';
    END IF;
    FOR reader IN SELECT job, through FROM weir.stream_progress WHERE relation = TG_RELID LOOP
        IF TG_OP = 'TRUNCATE' AND current_setting('transaction_isolation') <> 'read committed' THEN
            RAISE EXCEPTION 'A stream that a job reads can be truncated only under READ COMMITTED.'
                USING ERRCODE = 'object_in_use', DETAIL = 'An older snapshot would not show all of its unread rows.';
        END IF;
        EXECUTE format('SELECT EXISTS (SELECT FROM %s WHERE weir_xid >= pg_snapshot_xmin($1)::text::bigint
                                         AND NOT pg_visible_in_snapshot(weir_xid::text::xid8, $1))',
                       CASE TG_OP WHEN 'DELETE' THEN 'removed' ELSE 'ONLY ' || TG_RELID::regclass END)
            INTO unread USING reader.through;
        IF unread THEN
            RAISE EXCEPTION '"%" has yet to read some of these rows of "%".', reader.job, TG_TABLE_NAME
                USING ERRCODE = 'object_in_use',
                      HINT = format('CALL weir.flush(%L) first, or drop it.', reader.job);
        END IF;
    END LOOP;
    IF TG_OP = 'DELETE' THEN
        SELECT max(weir_row) INTO last_row FROM removed;
    ELSE
        SELECT pg_sequence_last_value(counter) INTO last_row FROM weir.stored_streams WHERE relation = TG_RELID;
    END IF;
    UPDATE weir.stored_streams SET deleted_through = last_row WHERE relation = TG_RELID AND deleted_through < last_row;
    RETURN NULL;
END
$$;

-- Those of a relation, its descendants and what a view of it reads that no admin owns.
CREATE FUNCTION weir.untrusted_family(relation oid) RETURNS oid[]
    LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS
$$
BEGIN
    IF (SELECT NOT relhassubclass AND relkind <> 'v' AND pg_has_role(relowner, 'weir_admin', 'MEMBER')
        FROM pg_class WHERE oid = relation)
    THEN
        RETURN '{}';
    END IF;
    RETURN ARRAY(
        WITH RECURSIVE family (oid) AS (
            SELECT relation
            UNION SELECT beneath.oid FROM family f, LATERAL (
                SELECT inhrelid FROM pg_inherits WHERE inhparent = f.oid
                UNION ALL SELECT d.refobjid FROM pg_rewrite r JOIN pg_class v ON v.oid = r.ev_class AND v.relkind = 'v'
                          JOIN pg_depend d ON (d.classid, d.objid) = ('pg_rewrite'::regclass, r.oid)
                          WHERE r.ev_class = f.oid AND d.refclassid = 'pg_class'::regclass) AS beneath (oid))
        SELECT oid FROM family JOIN pg_class USING (oid) WHERE NOT pg_has_role(relowner, 'weir_admin', 'MEMBER'));
END
$$;

-- Code that runs on Weir's connection could shed the role that Weir took on. Merely planning a query can run the
-- functions in a table's indexes and statistics, so only an admin's tables may have any of their own. A materialized
-- view can't be locked against gaining one.
CREATE FUNCTION weir.check_readable(relation oid) RETURNS void
    LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    untrusted oid[] := weir.untrusted_family(relation);
BEGIN
    IF NOT EXISTS (SELECT FROM pg_class WHERE oid = relation) THEN
        RAISE EXCEPTION 'relation % does not exist', relation::regclass USING ERRCODE = 'undefined_table';
    END IF;
    IF untrusted = '{}' THEN
        RETURN;
    END IF;
    IF EXISTS (
        SELECT FROM pg_class c
        WHERE c.oid = ANY (untrusted)
          AND (c.relkind NOT IN ('r', 'p') OR c.relrowsecurity OR EXISTS (
              SELECT FROM (
                  SELECT 'pg_class'::regclass, indexrelid FROM pg_index WHERE indrelid = c.oid
                  UNION ALL SELECT 'pg_class'::regclass, c.oid WHERE c.relkind = 'p'
                  UNION ALL SELECT 'pg_statistic_ext'::regclass, s.oid FROM pg_statistic_ext s WHERE s.stxrelid = c.oid
                  UNION ALL SELECT 'pg_constraint'::regclass, k.oid FROM pg_constraint k
                            WHERE k.conrelid = c.oid AND (c.relispartition OR c.relhassubclass OR c.oid <> relation)
                  UNION ALL SELECT 'pg_attrdef'::regclass, d.oid FROM pg_attrdef d
                            JOIN pg_attribute a ON (a.attrelid, a.attnum) = (d.adrelid, d.adnum)
                            WHERE d.adrelid = c.oid AND a.attgenerated = 'v') AS part (classid, objid)
              JOIN pg_depend d USING (classid, objid)
              WHERE d.refclassid IN ('pg_proc'::regclass, 'pg_operator'::regclass))))
    THEN
        RAISE EXCEPTION 'reading % would run code that its owner wrote', relation::regclass
            USING ERRCODE = 'insufficient_privilege',
                  DETAIL = 'Only a weir_admin may own a view, a materialized view, row security or an index on a user''s function that Flink reads.';
    END IF;
END
$$;

-- Keeps a qualified name on the same relation until the transaction ends, and keeps code off it unless admins own it.
-- ROW EXCLUSIVE holds off CREATE INDEX, but no reader, writer or vacuum. For weaker commands see weir.wait_for_jobs.
CREATE FUNCTION weir.lock_for_reading(qualified text) RETURNS oid
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    relation oid;
    needed   text;
    locked   oid;
    taken    text;
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        RAISE EXCEPTION 'Weir reads % only under READ COMMITTED.', qualified
            USING ERRCODE = 'invalid_transaction_state', DETAIL = 'An older snapshot would not show all of its code.';
    END IF;
    -- The name may pass to another relation, or the relation to another owner, until the lock is held.
    LOOP
        relation := qualified::regclass;
        SELECT CASE
            WHEN relkind IN ('r', 'p', 'v') AND weir.untrusted_family(oid) <> '{}'
                     AND has_table_privilege(oid, 'UPDATE, DELETE, TRUNCATE') THEN 'LOCK %s IN ROW EXCLUSIVE MODE'
            WHEN relkind IS NULL OR relkind IN ('r', 'p', 'v') AND has_table_privilege(oid, 'SELECT')
                THEN 'LOCK ONLY %s IN ACCESS SHARE MODE'
            END
        INTO needed FROM (SELECT relation) AS named (oid) LEFT JOIN pg_class USING (oid);
        IF needed IS NULL OR (relation = locked AND needed = taken) THEN
            RETURN relation;
        END IF;
        EXECUTE format(needed, qualified);
        locked := relation;
        taken := needed;
    END LOOP;
END
$$;

-- Until the transaction ends, only the reader's privileges apply.
CREATE FUNCTION weir.read_as(reader text, qualified text) RETURNS void
    LANGUAGE plpgsql AS
$$
DECLARE
    relation pg_catalog.oid := weir.lock_for_reading(qualified);
BEGIN
    -- As a statement of its own, the check sees all that was committed before the lock was granted.
    PERFORM weir.check_readable(relation);
    PERFORM pg_catalog.set_config('role', reader, true);
END
$$;

REVOKE EXECUTE ON FUNCTION weir.guard_stream_removal, weir.untrusted_family, weir.check_readable, weir.lock_for_reading,
    weir.read_as FROM PUBLIC;
