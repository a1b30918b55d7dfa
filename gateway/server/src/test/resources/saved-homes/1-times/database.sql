SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA weir;
ALTER SCHEMA weir OWNER TO weir;
CREATE SCHEMA weir_work;
ALTER SCHEMA weir_work OWNER TO weir;
CREATE FUNCTION weir.change_to_result(job bigint, result regclass, columns text[], types text[]) RETURNS text
    LANGUAGE plpgsql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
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
ALTER FUNCTION weir.change_to_result(job bigint, result regclass, columns text[], types text[]) OWNER TO weir;
CREATE FUNCTION weir.check_readable(relation oid) RETURNS void
    LANGUAGE plpgsql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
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
ALTER FUNCTION weir.check_readable(relation oid) OWNER TO weir;
CREATE FUNCTION weir.event_zone(time_kind text, settings jsonb) RETURNS text
    LANGUAGE plpgsql STABLE
    SET search_path TO 'pg_catalog'
    AS $$
DECLARE
    zone text := nullif(settings ->> 'table.local-time-zone', 'default');
BEGIN
    IF time_kind <> 'INSTANT' OR zone IS NULL THEN
        RETURN 'UTC';
    END IF;
    -- PostgreSQL counts an offset in a zone's name westward, and Java eastward.
    IF zone ~ '^(GMT|UTC?)?[+-]' THEN
        zone := translate(zone, '+-', '-+');
    END IF;
    PERFORM now() AT TIME ZONE zone;
    RETURN zone;
EXCEPTION WHEN invalid_parameter_value THEN
    RETURN NULL;
END $$;
ALTER FUNCTION weir.event_zone(time_kind text, settings jsonb) OWNER TO weir;
CREATE FUNCTION weir.forget_job_rows() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog'
    AS $$
BEGIN
    DELETE FROM weir.job_late_rows WHERE job_id = OLD.id;
    DELETE FROM weir.job_rejected_rows WHERE job_id = OLD.id;
    RETURN NULL;
END $$;
ALTER FUNCTION weir.forget_job_rows() OWNER TO weir;
CREATE FUNCTION weir.guard_stream_removal() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET row_security TO 'off'
    AS $_$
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
$_$;
ALTER FUNCTION weir.guard_stream_removal() OWNER TO weir;
CREATE FUNCTION weir.lock_for_reading(qualified text) RETURNS oid
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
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
ALTER FUNCTION weir.lock_for_reading(qualified text) OWNER TO weir;
CREATE FUNCTION weir.next_row(regclass, anyelement) RETURNS bigint
    LANGUAGE internal IMMUTABLE
    AS $$nextval_oid$$;
ALTER FUNCTION weir.next_row(regclass, anyelement) OWNER TO weir;
CREATE FUNCTION weir.only_flink_reads(name text) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RAISE EXCEPTION 'Only a Flink query can read "%".', name
        USING ERRCODE = 'wrong_object_type',
              HINT = 'Name it in a query sent to Weir''s port, or keep its rows in a materialized table.';
END
$$;
ALTER FUNCTION weir.only_flink_reads(name text) OWNER TO weir;
CREATE FUNCTION weir.read_as(reader text, qualified text) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    relation pg_catalog.oid := weir.lock_for_reading(qualified);
BEGIN
    -- As a statement of its own, the check sees all that was committed before the lock was granted.
    PERFORM weir.check_readable(relation);
    PERFORM pg_catalog.set_config('role', reader, true);
END
$$;
ALTER FUNCTION weir.read_as(reader text, qualified text) OWNER TO weir;
CREATE FUNCTION weir.refuse_stream_update() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE EXCEPTION 'The rows of the stream "%" can''t be updated.', TG_TABLE_NAME
        USING ERRCODE = 'feature_not_supported',
              DETAIL = 'Jobs read each row once, so they would not see the change.',
              HINT = 'Insert a row that makes up for the wrong one.';
END
$$;
ALTER FUNCTION weir.refuse_stream_update() OWNER TO weir;
CREATE FUNCTION weir.transaction_time() RETURNS timestamp with time zone
    LANGUAGE plpgsql IMMUTABLE
    AS $$BEGIN RETURN pg_catalog.now(); END$$;
ALTER FUNCTION weir.transaction_time() OWNER TO weir;
CREATE FUNCTION weir.untrusted_family(relation oid) RETURNS oid[]
    LANGUAGE plpgsql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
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
ALTER FUNCTION weir.untrusted_family(relation oid) OWNER TO weir;
CREATE FUNCTION weir.wait_for_jobs() RETURNS event_trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    qualified text;
BEGIN
    IF pg_has_role('weir_admin', 'MEMBER') THEN
        RETURN;
    END IF;
    -- Only the command's own catalog rows are queried, since its snapshot may be too old to show any other.
    FOR qualified IN
        SELECT target.identity
        FROM (SELECT s.stxrelid FROM pg_event_trigger_ddl_commands() c JOIN pg_statistic_ext s ON s.oid = c.objid
              WHERE c.classid = 'pg_statistic_ext'::regclass
              UNION
              SELECT i.inhparent FROM pg_event_trigger_ddl_commands() c JOIN pg_inherits i ON c.objid IN (i.inhrelid, i.inhparent)
              WHERE c.classid = 'pg_class'::regclass AND age(i.xmin) <= 0) AS changed (oid),
             pg_identify_object('pg_class'::regclass, changed.oid, 0) AS target
        WHERE target.type = 'table'
        ORDER BY changed.oid
    LOOP
        EXECUTE format('LOCK ONLY %s IN SHARE MODE', qualified);
    END LOOP;
END
$$;
ALTER FUNCTION weir.wait_for_jobs() OWNER TO weir;
CREATE FUNCTION weir.writing_time() RETURNS timestamp with time zone
    LANGUAGE plpgsql IMMUTABLE
    AS $$BEGIN RETURN pg_catalog.statement_timestamp(); END$$;
ALTER FUNCTION weir.writing_time() OWNER TO weir;
CREATE FUNCTION weir.writing_transaction() RETURNS bigint
    LANGUAGE plpgsql IMMUTABLE
    AS $$BEGIN RETURN pg_catalog.pg_current_xact_id()::pg_catalog.text::bigint; END$$;
ALTER FUNCTION weir.writing_transaction() OWNER TO weir;

SET default_tablespace = '';

SET default_table_access_method = heap;
CREATE TABLE public.latest (
    began time without time zone,
    seen time without time zone,
    n bigint
);
ALTER TABLE public.latest OWNER TO weir;
CREATE VIEW public.shifts AS
 SELECT NULL::text AS k,
    NULL::time without time zone AS began,
    NULL::timestamp(3) without time zone AS ts
  WHERE weir.only_flink_reads('shifts'::text);
ALTER TABLE public.shifts OWNER TO weir;
CREATE TABLE weir.definitions (
    relation regclass NOT NULL,
    kind text NOT NULL,
    definition jsonb NOT NULL,
    CONSTRAINT definitions_kind_check CHECK ((kind = ANY (ARRAY['STORED_STREAM'::text, 'CONNECTOR_TABLE'::text, 'VIEW'::text])))
);
ALTER TABLE weir.definitions OWNER TO weir;
CREATE TABLE weir.job_disorder (
    job_id bigint NOT NULL,
    source text NOT NULL,
    behind_ms bigint NOT NULL,
    rows bigint NOT NULL
)
WITH (fillfactor='50');
ALTER TABLE weir.job_disorder OWNER TO weir;
CREATE TABLE weir.job_inputs (
    job_id bigint NOT NULL,
    source text NOT NULL,
    relation regclass,
    delay_ms bigint
);
ALTER TABLE weir.job_inputs OWNER TO weir;
CREATE TABLE weir.jobs (
    id bigint NOT NULL,
    kind text NOT NULL,
    schema_name text NOT NULL,
    table_name text NOT NULL,
    name text GENERATED ALWAYS AS (
CASE schema_name
    WHEN 'public'::text THEN table_name
    ELSE ((schema_name || '.'::text) || table_name)
END) STORED NOT NULL,
    published boolean DEFAULT false NOT NULL,
    result regclass,
    owner regrole NOT NULL,
    sql text NOT NULL,
    settings jsonb NOT NULL,
    options jsonb NOT NULL,
    freshness_ms bigint NOT NULL,
    columns text NOT NULL,
    live boolean NOT NULL,
    time_kind text NOT NULL,
    stored_plan text,
    key_columns text[],
    window_start_column text,
    window_end_column text,
    window_size_ms bigint,
    sessions boolean DEFAULT false NOT NULL,
    lateness_ms bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    reconciled_at timestamp with time zone,
    reconcile_error text,
    state text DEFAULT 'running'::text NOT NULL,
    error text,
    flink_job text,
    run bigint DEFAULT 0 NOT NULL,
    committed_batch bigint DEFAULT 0 NOT NULL,
    committed_at timestamp with time zone,
    commit_ms double precision,
    served_request bigint DEFAULT 0 NOT NULL,
    watermark timestamp without time zone,
    final_through timestamp without time zone,
    lost_through timestamp without time zone,
    rows_so_far bigint DEFAULT 0 NOT NULL,
    rows_in bigint DEFAULT 0 NOT NULL,
    rows_corrected bigint DEFAULT 0 NOT NULL,
    rows_too_late bigint DEFAULT 0 NOT NULL,
    rows_rejected bigint DEFAULT 0 NOT NULL,
    rows_written bigint DEFAULT 0 NOT NULL,
    state_bytes bigint DEFAULT 0 NOT NULL,
    checkpoint_bytes bigint DEFAULT 0 NOT NULL,
    waiting_for text,
    notices text[] DEFAULT '{}'::text[] NOT NULL,
    CONSTRAINT jobs_kind_check CHECK ((kind = ANY (ARRAY['table'::text, 'insert'::text, 'query'::text]))),
    CONSTRAINT jobs_state_check CHECK ((state = ANY (ARRAY['running'::text, 'suspended'::text, 'finished'::text, 'failed'::text])))
)
WITH (fillfactor='50');
ALTER TABLE weir.jobs OWNER TO weir;
CREATE VIEW weir.visible_jobs AS
 SELECT j.id,
    j.kind,
    j.schema_name,
    j.table_name,
    j.name,
    j.published,
    j.result,
    j.owner,
    j.sql,
    j.settings,
    j.options,
    j.freshness_ms,
    j.columns,
    j.live,
    j.time_kind,
    j.stored_plan,
    j.key_columns,
    j.window_start_column,
    j.window_end_column,
    j.window_size_ms,
    j.sessions,
    j.lateness_ms,
    j.created_at,
    j.reconciled_at,
    j.reconcile_error,
    j.state,
    j.error,
    j.flink_job,
    j.run,
    j.committed_batch,
    j.committed_at,
    j.commit_ms,
    j.served_request,
    j.watermark,
    j.final_through,
    j.lost_through,
    j.rows_so_far,
    j.rows_in,
    j.rows_corrected,
    j.rows_too_late,
    j.rows_rejected,
    j.rows_written,
    j.state_bytes,
    j.checkpoint_bytes,
    j.waiting_for,
    j.notices
   FROM weir.jobs j
  WHERE (j.published AND (j.kind <> 'query'::text) AND (pg_has_role('weir_admin'::name, 'USAGE'::text) OR (EXISTS ( SELECT
           FROM pg_roles
          WHERE ((pg_roles.oid = (j.owner)::oid) AND pg_has_role(pg_roles.oid, 'USAGE'::text)))) OR has_table_privilege((j.result)::oid, 'SELECT'::text)));
ALTER TABLE weir.visible_jobs OWNER TO weir;
CREATE VIEW weir.disorder WITH (security_barrier='true') AS
 SELECT j.name,
    d.source,
    ((i.delay_ms)::double precision * '00:00:00.001'::interval) AS declared_delay,
    ((d.behind_ms)::double precision * '00:00:00.001'::interval) AS behind,
    d.rows
   FROM ((weir.job_disorder d
     JOIN weir.job_inputs i USING (job_id, source))
     JOIN weir.visible_jobs j ON ((j.id = d.job_id)));
ALTER TABLE weir.disorder OWNER TO weir;
CREATE TABLE weir.functions (
    namespace text NOT NULL,
    name text NOT NULL,
    class_name text NOT NULL,
    jars text[] NOT NULL
);
ALTER TABLE weir.functions OWNER TO weir;
CREATE TABLE weir.installation (
    id uuid NOT NULL
);
ALTER TABLE weir.installation OWNER TO weir;
CREATE TABLE weir.jars (
    sha256 text NOT NULL,
    content bytea NOT NULL
);
ALTER TABLE weir.jars OWNER TO weir;
CREATE TABLE weir.job_late_rows (
    job_id bigint NOT NULL,
    id bigint NOT NULL,
    source text NOT NULL,
    event_time timestamp without time zone NOT NULL,
    watermark timestamp without time zone NOT NULL,
    data jsonb NOT NULL,
    reconciled_at timestamp with time zone
);
ALTER TABLE weir.job_late_rows OWNER TO weir;
ALTER TABLE weir.job_late_rows ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME weir.job_late_rows_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE weir.job_partitions (
    job_id bigint NOT NULL,
    source text NOT NULL,
    partition text NOT NULL,
    "position" text NOT NULL,
    watermark timestamp without time zone,
    idle boolean NOT NULL,
    unread bigint NOT NULL,
    last_row_at timestamp with time zone NOT NULL
)
WITH (fillfactor='50');
ALTER TABLE weir.job_partitions OWNER TO weir;
CREATE TABLE weir.job_rejected_rows (
    job_id bigint NOT NULL,
    id bigint NOT NULL,
    source text NOT NULL,
    "position" text NOT NULL,
    raw text NOT NULL,
    reason text NOT NULL,
    rejected_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE weir.job_rejected_rows OWNER TO weir;
ALTER TABLE weir.job_rejected_rows ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME weir.job_rejected_rows_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE weir.job_signals (
    job_id bigint NOT NULL,
    request bigint DEFAULT 0 NOT NULL,
    advance_to bigint,
    reached bigint DEFAULT 0 NOT NULL
);
ALTER TABLE weir.job_signals OWNER TO weir;
ALTER TABLE weir.jobs ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME weir.jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE VIEW weir.readable_inputs AS
 WITH inputs AS (
         SELECT j.id AS job_id,
            j.name,
            i.source,
                CASE
                    WHEN (has_table_privilege((i.relation)::oid, 'SELECT'::text) IS NULL) THEN (pg_has_role('weir_admin'::name, 'USAGE'::text) AND ((j.kind <> 'query'::text) OR (i.relation IS NULL)))
                    ELSE (has_table_privilege((i.relation)::oid, 'SELECT'::text) AND (NOT row_security_active((i.relation)::oid)))
                END AS readable
           FROM (weir.jobs j
             JOIN weir.job_inputs i ON ((i.job_id = j.id)))
          WHERE (j.published AND ((j.kind <> 'query'::text) OR pg_has_role('weir_admin'::name, 'USAGE'::text) OR (EXISTS ( SELECT
                   FROM pg_roles
                  WHERE ((pg_roles.oid = (j.owner)::oid) AND pg_has_role(pg_roles.oid, 'USAGE'::text))))))
        )
 SELECT inputs.job_id,
    inputs.name,
    inputs.source
   FROM inputs
  WHERE inputs.readable
UNION ALL
 SELECT inputs.job_id,
    inputs.name,
    ''::text AS source
   FROM inputs
  GROUP BY inputs.job_id, inputs.name
 HAVING bool_and(inputs.readable);
ALTER TABLE weir.readable_inputs OWNER TO weir;
CREATE VIEW weir.late_rows WITH (security_barrier='true') AS
 SELECT i.name,
    l.event_time,
    l.watermark,
    l.data,
    l.reconciled_at,
    NULLIF(l.source, ''::text) AS source,
    l.id
   FROM (weir.job_late_rows l
     JOIN weir.readable_inputs i USING (job_id, source));
ALTER TABLE weir.late_rows OWNER TO weir;
CREATE VIEW weir.metrics WITH (security_barrier='true') AS
 SELECT j.name,
    j.state,
    j.live,
    j.rows_in,
    j.rows_corrected,
    j.rows_too_late,
    j.rows_rejected,
    j.rows_written,
    GREATEST(j.state_bytes, j.checkpoint_bytes) AS state_bytes,
        CASE
            WHEN isfinite(j.watermark) THEN (j.watermark AT TIME ZONE event_zone.event_zone)
            ELSE NULL::timestamp with time zone
        END AS watermark,
    j.committed_at,
    j.commit_ms,
    ( SELECT sum(job_partitions.unread) AS sum
           FROM weir.job_partitions
          WHERE (job_partitions.job_id = j.id)) AS unread,
    ( SELECT count(*) AS count
           FROM weir.job_partitions
          WHERE ((job_partitions.job_id = j.id) AND job_partitions.idle)) AS idle_partitions
   FROM weir.jobs j,
    LATERAL weir.event_zone(j.time_kind, j.settings) event_zone(event_zone)
  WHERE (j.published AND (j.kind <> 'query'::text) AND (pg_has_role('pg_read_all_stats'::name, 'USAGE'::text) OR (j.id IN ( SELECT visible_jobs.id
           FROM weir.visible_jobs))));
ALTER TABLE weir.metrics OWNER TO weir;
CREATE VIEW weir.partitions WITH (security_barrier='true') AS
 SELECT j.name,
    p.source,
    p.partition,
    p.watermark,
    p.idle,
    p.unread,
    p.last_row_at
   FROM (weir.job_partitions p
     JOIN weir.visible_jobs j ON ((j.id = p.job_id)));
ALTER TABLE weir.partitions OWNER TO weir;
CREATE VIEW weir.rejected_rows WITH (security_barrier='true') AS
 SELECT i.name,
    r.source,
    r."position",
    r.raw,
    r.reason,
    r.rejected_at,
    r.id
   FROM ((weir.job_rejected_rows r
     LEFT JOIN weir.job_inputs own ON ((((own.job_id = r.job_id) AND (own.source = r.source)) AND (r."position" <> 'result'::text))))
     JOIN weir.readable_inputs i ON (((i.job_id = r.job_id) AND (i.source = COALESCE(own.source, ''::text)))));
ALTER TABLE weir.rejected_rows OWNER TO weir;
CREATE TABLE weir.schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
ALTER TABLE weir.schema_history OWNER TO weir;
COMMENT ON TABLE weir.schema_history IS 'Migrated to c0315d09';
CREATE VIEW weir.status WITH (security_barrier='true') AS
 SELECT visible_jobs.name,
    visible_jobs.state,
    visible_jobs.watermark,
    visible_jobs.final_through,
    visible_jobs.rows_in,
    visible_jobs.rows_corrected,
    visible_jobs.rows_too_late,
    visible_jobs.rows_rejected,
    GREATEST(visible_jobs.state_bytes, visible_jobs.checkpoint_bytes) AS state_bytes,
    visible_jobs.waiting_for,
    COALESCE(visible_jobs.error, visible_jobs.reconcile_error) AS error,
    visible_jobs.rows_written,
    visible_jobs.live,
    visible_jobs.committed_at,
    visible_jobs.reconciled_at,
    visible_jobs.notices,
    pg_get_userbyid((visible_jobs.owner)::oid) AS owner
   FROM weir.visible_jobs;
ALTER TABLE weir.status OWNER TO weir;
CREATE SEQUENCE weir.stored_stream_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER TABLE weir.stored_stream_ids OWNER TO weir;
CREATE TABLE weir.stored_streams (
    relation regclass NOT NULL,
    counter regclass NOT NULL,
    retention interval,
    deleted_through bigint DEFAULT 0 NOT NULL
);
ALTER TABLE weir.stored_streams OWNER TO weir;
CREATE TABLE weir.stream_readers (
    job_id bigint NOT NULL,
    relation regclass NOT NULL,
    source text NOT NULL,
    already_there pg_snapshot NOT NULL,
    registered timestamp with time zone DEFAULT now() NOT NULL,
    loaded timestamp with time zone GENERATED ALWAYS AS (weir.transaction_time()) STORED
);
ALTER TABLE weir.stream_readers OWNER TO weir;
CREATE VIEW weir.stream_progress AS
 SELECT r.relation,
    j.table_name AS job,
    (COALESCE(((((NULLIF(p."position", ''::text))::jsonb ->> 'at'::text))::jsonb ->> 'through'::text), '1:1:'::text))::pg_snapshot AS through
   FROM ((weir.stream_readers r
     JOIN weir.jobs j ON ((j.id = r.job_id)))
     LEFT JOIN weir.job_partitions p ON (((p.job_id = r.job_id) AND (p.source = r.source))));
ALTER TABLE weir.stream_progress OWNER TO weir;
CREATE VIEW weir.timing WITH (security_barrier='true') AS
 SELECT visible_jobs.name,
    visible_jobs.schema_name,
    visible_jobs.table_name,
    (visible_jobs.kind = 'table'::text) AS materialized,
    visible_jobs.result,
    event_zone.event_zone,
        CASE
            WHEN (visible_jobs.live AND isfinite(visible_jobs.watermark)) THEN (now() - (visible_jobs.watermark AT TIME ZONE event_zone.event_zone))
            ELSE NULL::interval
        END AS lag,
    ((visible_jobs.window_size_ms)::double precision * '00:00:00.001'::interval) AS window_size,
    ((visible_jobs.lateness_ms)::double precision * '00:00:00.001'::interval) AS allowed_lateness,
    visible_jobs.sessions,
    visible_jobs.window_start_column,
    visible_jobs.window_end_column,
    visible_jobs.key_columns
   FROM weir.visible_jobs,
    LATERAL weir.event_zone(visible_jobs.time_kind, visible_jobs.settings) event_zone(event_zone);
ALTER TABLE weir.timing OWNER TO weir;
COPY public.latest (began, seen, n) FROM stdin;
10:00:01	00:00:01	1
\.
COPY weir.definitions (relation, kind, definition) FROM stdin;
public.shifts	CONNECTOR_TABLE	{"query": "", "schema": {"schema.0.name": "k", "schema.1.name": "began", "schema.2.name": "ts", "schema.0.data-type": "VARCHAR(2147483647)", "schema.1.data-type": "TIME(0)", "schema.2.data-type": "TIMESTAMP(3)", "schema.watermark.0.rowtime": "ts", "schema.watermark.0.strategy.expr": "`ts`", "schema.watermark.0.strategy.data-type": "TIMESTAMP(3)"}, "options": {"path": "${folder}/shifts", "format": "csv", "connector": "filesystem", "source.monitor-interval": "500 ms"}, "version": 1}
\.
COPY weir.functions (namespace, name, class_name, jars) FROM stdin;
\.
COPY weir.installation (id) FROM stdin;
5bc2e680-7dd1-4079-aca6-33765908435c
\.
COPY weir.jars (sha256, content) FROM stdin;
\.
COPY weir.job_disorder (job_id, source, behind_ms, rows) FROM stdin;
1	shifts	0	1
\.
COPY weir.job_inputs (job_id, source, relation, delay_ms) FROM stdin;
1	shifts	public.shifts	0
\.
COPY weir.job_late_rows (job_id, id, source, event_time, watermark, data, reconciled_at) FROM stdin;
\.
COPY weir.job_partitions (job_id, source, partition, "position", watermark, idle, unread, last_row_at) FROM stdin;
1	shifts	0	{"at":"{\\"files\\":[{\\"file\\":\\"${folder}/shifts/1.csv\\",\\"ordinal\\":1,\\"size\\":34,\\"modified\\":1799065435873,\\"head\\":1907470770,\\"rows\\":1,\\"done\\":true}],\\"forgottenThrough\\":0}","rows":1,"trail":[{"ordinal":1,"since":1772409601000,"time":1772409601000}]}	2026-03-02 00:00:01	f	0	2027-01-04 12:24:00.099+00
\.
COPY weir.job_rejected_rows (job_id, id, source, "position", raw, reason, rejected_at) FROM stdin;
\.
COPY weir.job_signals (job_id, request, advance_to, reached) FROM stdin;
1	1	\N	1
\.
COPY weir.jobs (id, kind, schema_name, table_name, published, result, owner, sql, settings, options, freshness_ms, columns, live, time_kind, stored_plan, key_columns, window_start_column, window_end_column, window_size_ms, sessions, lateness_ms, created_at, reconciled_at, reconcile_error, state, error, flink_job, run, committed_batch, committed_at, commit_ms, served_request, watermark, final_through, lost_through, rows_so_far, rows_in, rows_corrected, rows_too_late, rows_rejected, rows_written, state_bytes, checkpoint_bytes, waiting_for, notices) FROM stdin;
1	table	public	latest	t	public.latest	weir	SELECT began, MAX(CAST(ts AS TIME(3))) AS seen, COUNT(*) AS n FROM `weir`.`public`.shifts GROUP BY began	{"table.local-time-zone": "UTC"}	{}	1000	ROW<`began` TIME(0), `seen` TIME(0), `n` BIGINT NOT NULL> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":7,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`shifts`","resolvedTable":{"schema":{"columns":[{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"began","dataType":"TIME(0)"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"INPUT_REF","inputIndex":2,"type":"TIMESTAMP(3)"},"serializableString":"`ts`"}}]},"options":{"connector":"filesystem","format":"csv","path":"${folder}/shifts","source.monitor-interval":"500 ms"}}},"abilities":[{"type":"ProjectPushDown","projectedFields":[[1],[2]],"producedType":"ROW<`began` TIME(0), `ts` TIMESTAMP(3)> NOT NULL"},{"type":"ReadingMetadata","metadataKeys":[],"producedType":"ROW<`began` TIME(0), `ts` TIMESTAMP(3)> NOT NULL"},{"type":"WatermarkPushDown","watermarkExpr":{"kind":"INPUT_REF","inputIndex":1,"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":1,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"began","fieldType":"TIME(0)"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"began","fieldType":"TIME(0)"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, shifts, project=[began, ts], metadata=[], watermark=[ts], watermarkEmitStrategy=[on-periodic]]], fields=[began, ts])"},{"id":8,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"TIME(0)"},{"kind":"CALL","syntax":"SPECIAL","internalName":"$CAST$1","operands":[{"kind":"CALL","syntax":"SPECIAL","internalName":"$CAST$1","operands":[{"kind":"INPUT_REF","inputIndex":1,"type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"type":"TIMESTAMP(3)"}],"type":"TIME(3)"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`began` TIME(0), `$f1` TIME(0)>","description":"Calc(select=[began, CAST(CAST(ts AS TIMESTAMP(3)) AS TIME(3)) AS $f1])"},{"id":9,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[0]},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`began` TIME(0), `$f1` TIME(0)>","description":"Exchange(distribution=[hash[began]])"},{"id":10,"type":"stream-exec-group-aggregate_1","configuration":{"table.exec.mini-batch.enabled":"false","table.exec.mini-batch.size":"-1"},"grouping":[0],"aggCalls":[{"name":"seen","internalName":"$MAX$1","argList":[1],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"TIME(3)"},{"name":"n","syntax":"FUNCTION_STAR","internalName":"$COUNT$1","argList":[],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"BIGINT NOT NULL"}],"aggCallNeedRetractions":[false,false],"generateUpdateBefore":true,"needRetraction":false,"state":[{"index":0,"ttl":"0 ms","name":"groupAggregateState"}],"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`began` TIME(0), `seen` TIME(0), `n` BIGINT NOT NULL>","description":"GroupAggregate(groupBy=[began], select=[began, MAX($f1) AS seen, COUNT(*) AS n])"}],"edges":[{"source":7,"target":8,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":8,"target":9,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":9,"target":10,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	{began}	\N	\N	\N	f	0	2027-01-04 12:23:59.497389+00	\N	\N	suspended	\N	c6342bae0256c8305fa076520b97d08f	2	2	2027-01-04 12:24:00.362051+00	3.609	1	2026-03-02 00:00:01	2026-03-02 00:00:01	\N	0	1	0	0	0	1	0	0	The job is suspended, until it is resumed.	{}
\.
COPY weir.schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
0	\N	<< Flyway Schema Creation >>	SCHEMA	"weir"	\N	weir	2027-01-04 12:23:57.329661	0	t
1	1	catalog	SQL	V1__catalog.sql	-1978455374	weir	2027-01-04 12:23:57.370911	16	t
2	2	jobs	SQL	V2__jobs.sql	654021008	weir	2027-01-04 12:23:57.411322	51	t
3	3	stored streams	SQL	V3__stored_streams.sql	-1532298162	weir	2027-01-04 12:23:57.496074	20	t
4	4	timing	SQL	V4__timing.sql	-2081167553	weir	2027-01-04 12:23:57.546375	9	t
5	5	wait for jobs	SQL	V5__wait_for_jobs.sql	-1789449385	weir	2027-01-04 12:23:57.573002	10	t
\.
COPY weir.stored_streams (relation, counter, retention, deleted_through) FROM stdin;
\.
COPY weir.stream_readers (job_id, relation, source, already_there, registered) FROM stdin;
\.
SELECT pg_catalog.setval('weir.job_late_rows_id_seq', 1, false);
SELECT pg_catalog.setval('weir.job_rejected_rows_id_seq', 1, false);
SELECT pg_catalog.setval('weir.jobs_id_seq', 1, true);
SELECT pg_catalog.setval('weir.stored_stream_ids', 1, false);
ALTER TABLE ONLY weir.definitions
    ADD CONSTRAINT definitions_pkey PRIMARY KEY (relation);
ALTER TABLE ONLY weir.functions
    ADD CONSTRAINT functions_pkey PRIMARY KEY (namespace, name);
ALTER TABLE ONLY weir.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (id);
ALTER TABLE ONLY weir.jars
    ADD CONSTRAINT jars_pkey PRIMARY KEY (sha256);
ALTER TABLE ONLY weir.job_disorder
    ADD CONSTRAINT job_disorder_pkey PRIMARY KEY (job_id, source, behind_ms);
ALTER TABLE ONLY weir.job_inputs
    ADD CONSTRAINT job_inputs_pkey PRIMARY KEY (job_id, source);
ALTER TABLE ONLY weir.job_late_rows
    ADD CONSTRAINT job_late_rows_pkey PRIMARY KEY (job_id, id);
ALTER TABLE ONLY weir.job_partitions
    ADD CONSTRAINT job_partitions_pkey PRIMARY KEY (job_id, source, partition);
ALTER TABLE ONLY weir.job_rejected_rows
    ADD CONSTRAINT job_rejected_rows_pkey PRIMARY KEY (job_id, id);
ALTER TABLE ONLY weir.job_signals
    ADD CONSTRAINT job_signals_pkey PRIMARY KEY (job_id);
ALTER TABLE ONLY weir.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY weir.schema_history
    ADD CONSTRAINT schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY weir.stored_streams
    ADD CONSTRAINT stored_streams_pkey PRIMARY KEY (relation);
ALTER TABLE ONLY weir.stream_readers
    ADD CONSTRAINT stream_readers_pkey PRIMARY KEY (job_id, relation);
CREATE UNIQUE INDEX latest_key ON public.latest USING btree (began) NULLS NOT DISTINCT;
CREATE UNIQUE INDEX jobs_by_name ON weir.jobs USING btree (schema_name, table_name) WHERE (published AND (kind <> 'query'::text));
CREATE INDEX schema_history_s_idx ON weir.schema_history USING btree (success);
CREATE TRIGGER forget_rows AFTER DELETE ON weir.jobs FOR EACH ROW EXECUTE FUNCTION weir.forget_job_rows();
ALTER TABLE ONLY weir.job_disorder
    ADD CONSTRAINT job_disorder_job_id_fkey FOREIGN KEY (job_id) REFERENCES weir.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY weir.job_inputs
    ADD CONSTRAINT job_inputs_job_id_fkey FOREIGN KEY (job_id) REFERENCES weir.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY weir.job_partitions
    ADD CONSTRAINT job_partitions_job_id_fkey FOREIGN KEY (job_id) REFERENCES weir.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY weir.job_signals
    ADD CONSTRAINT job_signals_job_id_fkey FOREIGN KEY (job_id) REFERENCES weir.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY weir.stream_readers
    ADD CONSTRAINT stream_readers_job_id_fkey FOREIGN KEY (job_id) REFERENCES weir.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY weir.stream_readers
    ADD CONSTRAINT stream_readers_relation_fkey FOREIGN KEY (relation) REFERENCES weir.stored_streams(relation) ON DELETE CASCADE;
GRANT CREATE ON SCHEMA public TO weir_analyst;
GRANT USAGE ON SCHEMA weir TO PUBLIC;
GRANT USAGE ON SCHEMA weir_work TO PUBLIC;
REVOKE ALL ON FUNCTION weir.change_to_result(job bigint, result regclass, columns text[], types text[]) FROM PUBLIC;
REVOKE ALL ON FUNCTION weir.check_readable(relation oid) FROM PUBLIC;
REVOKE ALL ON FUNCTION weir.forget_job_rows() FROM PUBLIC;
REVOKE ALL ON FUNCTION weir.guard_stream_removal() FROM PUBLIC;
REVOKE ALL ON FUNCTION weir.lock_for_reading(qualified text) FROM PUBLIC;
REVOKE ALL ON FUNCTION weir.read_as(reader text, qualified text) FROM PUBLIC;
REVOKE ALL ON FUNCTION weir.untrusted_family(relation oid) FROM PUBLIC;
GRANT SELECT ON TABLE weir.disorder TO PUBLIC;
GRANT SELECT ON TABLE weir.late_rows TO PUBLIC;
GRANT SELECT ON TABLE weir.metrics TO PUBLIC;
GRANT SELECT ON TABLE weir.partitions TO PUBLIC;
GRANT SELECT ON TABLE weir.rejected_rows TO PUBLIC;
GRANT SELECT ON TABLE weir.status TO PUBLIC;
GRANT SELECT ON TABLE weir.timing TO PUBLIC;
CREATE EVENT TRIGGER weir_wait_for_jobs ON ddl_command_end
   EXECUTE FUNCTION weir.wait_for_jobs();
ALTER EVENT TRIGGER weir_wait_for_jobs OWNER TO weir;
