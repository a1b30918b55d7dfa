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
CREATE VIEW public.folder AS
 SELECT NULL::bigint AS id,
    NULL::text AS k,
    NULL::integer AS v,
    NULL::timestamp(3) without time zone AS ts
  WHERE weir.only_flink_reads('folder'::text);
ALTER TABLE public.folder OWNER TO weir;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.hopping (
    window_start timestamp(3) without time zone,
    window_end timestamp(3) without time zone,
    k text,
    n bigint,
    total integer,
    last_id bigint
);
ALTER TABLE public.hopping OWNER TO weir;
CREATE TABLE public.pairs (
    earlier bigint,
    later bigint
);
ALTER TABLE public.pairs OWNER TO weir;
CREATE TABLE public.sessions (
    window_start timestamp(3) without time zone,
    window_end timestamp(3) without time zone,
    k text,
    n bigint,
    total integer,
    last_id bigint
);
ALTER TABLE public.sessions OWNER TO weir;
CREATE SEQUENCE public.weir_stream_1_rows
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER TABLE public.weir_stream_1_rows OWNER TO weir;
CREATE TABLE public.stored (
    id bigint,
    k text,
    v integer,
    ts timestamp(3) without time zone,
    weir_xid bigint GENERATED ALWAYS AS (weir.writing_transaction()) STORED,
    weir_row bigint GENERATED ALWAYS AS (weir.next_row('public.weir_stream_1_rows'::regclass, id)) STORED,
    weir_time timestamp with time zone GENERATED ALWAYS AS (weir.writing_time()) STORED
)
WITH (autovacuum_vacuum_cost_delay='0', autovacuum_vacuum_insert_scale_factor='0', autovacuum_vacuum_insert_threshold='100000');
ALTER TABLE public.stored OWNER TO weir;
CREATE TABLE public.sums (
    id bigint,
    total integer
);
ALTER TABLE public.sums OWNER TO weir;
CREATE VIEW public.topic AS
 SELECT NULL::bigint AS id,
    NULL::text AS k,
    NULL::integer AS v,
    NULL::timestamp(3) without time zone AS ts
  WHERE weir.only_flink_reads('topic'::text);
ALTER TABLE public.topic OWNER TO weir;
CREATE TABLE public.tumbling (
    window_start timestamp(3) without time zone,
    window_end timestamp(3) without time zone,
    k text,
    n bigint,
    total integer,
    last_id bigint
);
ALTER TABLE public.tumbling OWNER TO weir;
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
COPY public.hopping (window_start, window_end, k, n, total, last_id) FROM stdin;
2024-03-01 23:59:30	2024-03-01 23:59:50	k5	1	423	40
2024-03-01 23:59:30	2024-03-01 23:59:50	k6	1	327	47
2024-03-01 23:59:30	2024-03-01 23:59:50	k4	1	617	14
2024-03-01 23:59:30	2024-03-01 23:59:50	k0	1	255	1
2024-03-01 23:59:40	2024-03-02 00:00:00	k3	1	552	16
2024-03-01 23:59:30	2024-03-01 23:59:50	k2	1	334	5
2024-03-02 00:00:10	2024-03-02 00:00:30	k3	20	8031	474
2024-03-02 00:00:10	2024-03-02 00:00:30	k0	20	7470	492
2024-03-02 00:00:10	2024-03-02 00:00:30	k2	20	9139	495
2024-03-01 23:59:40	2024-03-02 00:00:00	k0	6	3876	330
2024-03-01 23:59:40	2024-03-02 00:00:00	k1	3	1959	310
2024-03-01 23:59:40	2024-03-02 00:00:00	k2	7	3137	166
2024-03-01 23:59:40	2024-03-02 00:00:00	k4	8	3980	248
2024-03-01 23:59:40	2024-03-02 00:00:00	k5	5	1854	195
2024-03-01 23:59:40	2024-03-02 00:00:00	k6	9	4605	329
2024-03-01 23:59:40	2024-03-02 00:00:00	k7	8	4308	357
2024-03-01 23:59:50	2024-03-02 00:00:10	k0	40	20930	326
2024-03-01 23:59:50	2024-03-02 00:00:10	k1	44	19860	351
2024-03-01 23:59:50	2024-03-02 00:00:10	k2	40	23448	487
2024-03-01 23:59:50	2024-03-02 00:00:10	k3	37	17941	338
2024-03-01 23:59:50	2024-03-02 00:00:10	k4	40	19044	444
2024-03-01 23:59:50	2024-03-02 00:00:10	k5	43	22035	451
2024-03-01 23:59:50	2024-03-02 00:00:10	k6	46	27411	469
2024-03-01 23:59:50	2024-03-02 00:00:10	k7	46	23464	361
2024-03-02 00:00:00	2024-03-02 00:00:20	k0	40	19494	374
2024-03-02 00:00:00	2024-03-02 00:00:20	k1	40	17562	318
2024-03-02 00:00:00	2024-03-02 00:00:20	k2	40	22830	394
2024-03-02 00:00:00	2024-03-02 00:00:20	k3	60	27509	490
2024-03-02 00:00:00	2024-03-02 00:00:20	k4	40	18892	418
2024-03-02 00:00:00	2024-03-02 00:00:20	k5	40	22101	392
2024-03-02 00:00:00	2024-03-02 00:00:20	k6	40	23975	356
2024-03-02 00:00:00	2024-03-02 00:00:20	k7	40	20070	335
\.
COPY public.pairs (earlier, later) FROM stdin;
2	\N
1	\N
\.
COPY public.sessions (window_start, window_end, k, n, total, last_id) FROM stdin;
2024-03-01 23:59:51.078	2024-03-01 23:59:52.078	k5	1	165	147
2024-03-01 23:59:53.17	2024-03-01 23:59:54.17	k6	1	197	144
2024-03-02 00:00:03.433	2024-03-02 00:00:04.743	k2	3	2247	138
2024-03-01 23:59:54.046	2024-03-01 23:59:55.046	k2	1	871	8
2024-03-02 00:00:02.109	2024-03-02 00:00:06.998	k4	17	8958	229
2024-03-01 23:59:56.343	2024-03-01 23:59:57.343	k1	1	712	190
2024-03-01 23:59:56.677	2024-03-01 23:59:57.677	k4	1	779	150
2024-03-01 23:59:56.681	2024-03-01 23:59:57.681	k0	1	712	75
2024-03-01 23:59:57.27	2024-03-01 23:59:58.27	k7	1	878	141
2024-03-01 23:59:57.433	2024-03-01 23:59:58.433	k5	1	411	195
2024-03-01 23:59:58.283	2024-03-01 23:59:59.283	k2	1	158	166
2024-03-02 00:00:07.059	2024-03-02 00:00:11.273	k4	14	5565	344
2024-03-02 00:00:03.209	2024-03-02 00:00:12.029	k6	31	18992	385
2024-03-01 23:59:59.244	2024-03-02 00:00:02.052	k4	9	4259	444
2024-03-01 23:59:59.634	2024-03-02 00:00:02.928	k6	17	9439	225
2024-03-01 23:59:59.693	2024-03-02 00:00:03.225	k2	16	10130	239
2024-03-01 23:59:59.968	2024-03-02 00:00:03.352	k3	10	4697	336
\.
COPY public.stored (id, k, v, ts) FROM stdin;
0	k1	669	2024-03-01 23:59:59.969
1	k0	255	2024-03-01 23:59:34.576
2	k0	659	2024-03-01 23:59:59.769
3	k5	316	2024-03-01 23:59:59.862
4	k2	820	2024-03-01 23:59:59.896
5	k2	334	2024-03-01 23:59:42.063
6	k0	541	2024-03-02 00:00:00.159
7	k6	176	2024-03-01 23:59:59.669
8	k2	871	2024-03-01 23:59:54.046
9	k4	580	2024-03-01 23:59:59.493
10	k4	192	2024-03-01 23:59:59.335
11	k7	147	2024-03-01 23:59:59.758
12	k6	889	2024-03-01 23:59:59.634
13	k2	176	2024-03-01 23:59:59.693
14	k4	617	2024-03-01 23:59:44.371
15	k5	73	2024-03-01 23:59:59.91
16	k3	552	2024-03-01 23:59:59.968
17	k6	913	2024-03-02 00:00:00.341
18	k6	411	2024-03-02 00:00:00.017
19	k4	579	2024-03-02 00:00:00.299
20	k1	171	2024-03-02 00:00:00.329
21	k2	317	2024-03-02 00:00:00.408
22	k7	606	2024-03-02 00:00:00.291
23	k7	611	2024-03-02 00:00:00.338
24	k2	482	2024-03-02 00:00:00.468
25	k0	948	2024-03-02 00:00:00.603
26	k6	878	2024-03-02 00:00:00.712
27	k5	974	2024-03-02 00:00:00.284
28	k5	889	2024-03-01 23:59:59.961
29	k1	429	2024-03-02 00:00:00.029
30	k7	889	2024-03-02 00:00:00.403
31	k6	802	2024-03-02 00:00:00.355
32	k2	829	2024-03-02 00:00:00.885
33	k6	801	2024-03-02 00:00:00.69
34	k6	555	2024-03-02 00:00:00.164
35	k3	829	2024-03-02 00:00:00.766
36	k2	395	2024-03-01 23:59:59.932
37	k4	494	2024-03-02 00:00:00.909
38	k5	880	2024-03-02 00:00:01.02
39	k4	491	2024-03-02 00:00:00.337
40	k5	423	2024-03-01 23:59:31.768
41	k1	362	2024-03-02 00:00:00.454
42	k2	713	2024-03-02 00:00:00.359
43	k4	614	2024-03-02 00:00:00.692
44	k7	248	2024-03-02 00:00:00.939
45	k6	716	2024-03-02 00:00:00.746
46	k6	384	2024-03-02 00:00:00.819
47	k6	327	2024-03-01 23:59:44.557
48	k2	938	2024-03-02 00:00:01.304
49	k3	83	2024-03-02 00:00:00.936
50	k6	424	2024-03-02 00:00:00.763
51	k1	373	2024-03-02 00:00:00.61
52	k0	971	2024-03-02 00:00:01.275
53	k3	855	2024-03-02 00:00:00.75
54	k1	947	2024-03-02 00:00:01.084
55	k1	567	2024-03-02 00:00:00.985
56	k6	918	2024-03-02 00:00:01.327
57	k6	106	2024-03-02 00:00:01.116
58	k2	887	2024-03-02 00:00:01.39
59	k6	766	2024-03-02 00:00:01.223
60	k1	623	2024-03-02 00:00:00.827
61	k3	689	2024-03-02 00:00:01.157
62	k5	950	2024-03-02 00:00:01.484
63	k5	727	2024-03-02 00:00:01.578
64	k2	436	2024-03-02 00:00:01.213
65	k7	233	2024-03-02 00:00:01.451
66	k4	363	2024-03-02 00:00:01.052
67	k7	880	2024-03-02 00:00:01.894
68	k5	323	2024-03-02 00:00:01.473
69	k6	123	2024-03-02 00:00:01.928
70	k2	846	2024-03-02 00:00:01.776
71	k0	381	2024-03-02 00:00:01.858
72	k5	806	2024-03-02 00:00:02.019
73	k5	459	2024-03-02 00:00:01.424
74	k1	33	2024-03-02 00:00:01.369
75	k0	712	2024-03-01 23:59:56.681
76	k2	610	2024-03-02 00:00:02.225
77	k0	551	2024-03-02 00:00:01.825
78	k0	955	2024-03-02 00:00:02.224
79	k7	377	2024-03-02 00:00:01.782
80	k3	386	2024-03-02 00:00:01.86
81	k6	412	2024-03-02 00:00:01.804
82	k4	654	2024-03-02 00:00:02.109
83	k0	440	2024-03-02 00:00:01.805
84	k7	709	2024-03-02 00:00:02.228
85	k2	562	2024-03-02 00:00:01.92
86	k7	290	2024-03-02 00:00:02.128
87	k2	548	2024-03-02 00:00:02.176
88	k4	209	2024-03-01 23:59:45.215
89	k2	383	2024-03-01 23:59:42.69
90	k0	303	2024-03-02 00:00:01.984
91	k1	642	2024-03-02 00:00:02.289
92	k7	33	2024-03-02 00:00:02.3
93	k1	99	2024-03-02 00:00:02.774
94	k1	86	2024-03-02 00:00:02.385
95	k3	421	2024-03-02 00:00:02.352
96	k4	210	2024-03-02 00:00:02.702
97	k3	497	2024-03-02 00:00:01.964
98	k2	663	2024-03-02 00:00:02.011
99	k4	440	\N
100	k3	24	2024-03-02 00:00:02.34
101	k4	782	2024-03-02 00:00:02.389
102	k4	664	2024-03-02 00:00:02.49
103	k1	799	2024-03-02 00:00:02.463
104	k0	288	2024-03-02 00:00:03.106
105	k7	368	2024-03-02 00:00:03.009
106	k4	924	2024-03-02 00:00:02.725
107	k4	994	2024-03-02 00:00:02.89
108	k4	927	2024-03-01 23:59:47.857
109	k5	254	2024-03-02 00:00:02.973
110	k7	131	2024-03-02 00:00:02.847
111	k5	733	2024-03-02 00:00:03.314
112	k1	431	2024-03-02 00:00:02.545
113	k7	768	2024-03-01 23:59:41.018
114	k0	490	2024-03-01 23:59:42.374
115	k0	770	2024-03-02 00:00:02.979
116	k1	695	2024-03-02 00:00:02.953
117	k4	381	2024-03-02 00:00:02.819
118	k6	289	2024-03-02 00:00:03.209
119	k0	551	2024-03-02 00:00:02.581
120	k7	821	2024-03-02 00:00:03.287
121	k3	61	2024-03-02 00:00:03.388
122	k6	675	2024-03-02 00:00:03.435
123	k7	273	2024-03-01 23:59:48.314
124	k4	325	2024-03-01 23:59:59.244
125	k2	984	2024-03-02 00:00:03.466
126	k7	405	2024-03-02 00:00:02.987
127	k0	658	2024-03-02 00:00:03.366
128	k7	182	2024-03-02 00:00:03.344
129	k2	877	2024-03-02 00:00:03.433
130	k5	183	2024-03-02 00:00:03.543
131	k0	619	2024-03-02 00:00:03.32
132	k4	345	2024-03-02 00:00:03.539
133	k7	895	2024-03-02 00:00:03.739
134	k3	864	2024-03-02 00:00:03.97
135	k6	501	2024-03-02 00:00:03.767
136	k0	506	2024-03-02 00:00:03.837
137	k0	724	2024-03-02 00:00:03.404
138	k2	386	2024-03-02 00:00:03.743
139	k1	864	2024-03-02 00:00:01.319
140	k6	657	2024-03-02 00:00:03.693
141	k7	878	2024-03-01 23:59:57.27
142	k4	404	2024-03-02 00:00:03.386
143	k7	413	2024-03-02 00:00:02.495
144	k6	197	2024-03-01 23:59:53.17
145	k5	369	2024-03-02 00:00:03.526
146	k4	98	2024-03-02 00:00:03.443
147	k5	165	2024-03-01 23:59:51.078
148	k1	529	2024-03-02 00:00:03.65
149	k1	432	2024-03-02 00:00:03.81
150	k4	779	2024-03-01 23:59:56.677
151	k5	444	2024-03-02 00:00:03.577
152	k7	967	2024-03-02 00:00:03.616
153	k5	405	2024-03-02 00:00:04.224
154	k1	361	2024-03-02 00:00:04.338
155	k4	601	2024-03-02 00:00:04.427
156	k7	579	2024-03-02 00:00:04.527
157	k0	110	2024-03-02 00:00:04.07
158	k7	788	2024-03-01 23:59:43.38
159	k7	775	2024-03-02 00:00:04.669
160	k6	436	2024-03-02 00:00:04.003
161	k6	809	2024-03-02 00:00:04.011
162	k5	253	2024-03-02 00:00:04.703
163	k0	272	2024-03-02 00:00:04.782
164	k1	211	2024-03-02 00:00:04.608
165	k3	929	2024-03-02 00:00:04.746
166	k2	158	2024-03-01 23:59:58.283
167	k3	529	2024-03-02 00:00:04.085
168	k0	638	2024-03-01 23:59:47.784
169	k7	117	2024-03-02 00:00:04.713
170	k1	86	2024-03-02 00:00:04.153
171	k7	630	2024-03-02 00:00:04.525
172	k2	749	2024-03-02 00:00:04.802
173	k1	936	2024-03-02 00:00:04.691
174	k6	945	2024-03-02 00:00:04.313
175	k6	319	2024-03-02 00:00:04.625
176	k1	362	2024-03-02 00:00:04.384
177	k5	935	2024-03-02 00:00:05.132
178	k5	307	2024-03-02 00:00:04.687
179	k3	500	2024-03-02 00:00:04.661
180	k0	768	2024-03-02 00:00:04.905
181	k3	709	2024-03-02 00:00:05.401
182	k5	493	2024-03-02 00:00:05.361
183	k7	359	2024-03-01 23:59:48.85
184	k1	476	2024-03-02 00:00:04.716
185	k5	130	2024-03-02 00:00:05.093
186	k1	128	2024-03-02 00:00:04.969
187	k3	744	2024-03-02 00:00:05.493
188	k5	251	2024-03-02 00:00:04.707
189	k3	364	2024-03-02 00:00:05.174
190	k1	712	2024-03-01 23:59:56.343
191	k4	491	2024-03-02 00:00:05.412
192	k3	92	2024-03-02 00:00:05.341
193	k6	407	2024-03-02 00:00:05.366
194	k0	96	2024-03-02 00:00:05.12
195	k5	411	2024-03-01 23:59:57.433
196	k3	717	2024-03-02 00:00:05.651
197	k1	83	2024-03-02 00:00:05.086
198	k1	237	2024-03-02 00:00:05.72
199	k4	69	\N
200	k2	745	2024-03-02 00:00:05.945
201	k4	325	2024-03-02 00:00:05.823
202	k5	531	2024-03-02 00:00:05.885
203	k2	414	2024-03-02 00:00:05.599
204	k7	595	2024-03-02 00:00:06.05
205	k4	226	2024-03-02 00:00:05.353
206	k4	782	2024-03-02 00:00:05.998
207	k0	315	2024-03-02 00:00:05.255
208	k3	890	2024-03-02 00:00:06.109
209	k5	901	2024-03-02 00:00:05.51
210	k6	994	2024-03-02 00:00:05.341
211	k6	560	2024-03-02 00:00:05.414
212	k2	381	2024-03-02 00:00:05.921
213	k3	549	2024-03-02 00:00:06.142
214	k3	65	2024-03-02 00:00:05.558
215	k7	971	2024-03-02 00:00:05.687
216	k7	697	2024-03-02 00:00:05.704
217	k1	684	2024-03-02 00:00:06.273
218	k6	379	2024-03-01 23:59:51.163
219	k6	913	2024-03-02 00:00:05.993
220	k4	262	2024-03-02 00:00:05.613
221	k3	640	2024-03-02 00:00:06.162
222	k0	626	2024-03-02 00:00:06.491
223	k7	256	2024-03-02 00:00:06.621
224	k5	479	2024-03-02 00:00:06.124
225	k6	165	2024-03-02 00:00:00.997
226	k0	736	2024-03-02 00:00:06.593
227	k0	292	2024-03-02 00:00:05.941
228	k6	91	2024-03-02 00:00:06.448
229	k4	815	2024-03-02 00:00:05.959
230	k5	852	2024-03-02 00:00:06.413
231	k5	355	2024-03-02 00:00:06.051
232	k2	636	2024-03-02 00:00:06.035
233	k0	492	2024-03-02 00:00:06.98
234	k0	77	2024-03-02 00:00:06.613
235	k5	124	2024-03-02 00:00:06.249
236	k7	22	2024-03-02 00:00:06.186
237	k1	624	2024-03-02 00:00:06.796
238	k6	859	2024-03-02 00:00:06.999
239	k2	908	2024-03-02 00:00:01.201
240	k3	736	2024-03-02 00:00:06.701
241	k5	459	2024-03-02 00:00:06.932
242	k7	775	2024-03-02 00:00:06.627
243	k7	572	2024-03-02 00:00:06.341
244	k2	970	2024-03-02 00:00:06.931
245	k2	110	2024-03-02 00:00:06.675
246	k0	441	2024-03-02 00:00:07.202
247	k6	995	2024-03-01 23:59:48.697
248	k4	351	2024-03-01 23:59:40.822
249	k6	918	2024-03-02 00:00:07.429
250	k1	554	2024-03-02 00:00:06.862
251	k3	360	2024-03-02 00:00:06.684
252	k4	236	2024-03-02 00:00:07.224
253	k6	630	2024-03-02 00:00:07.12
254	k3	197	2024-03-02 00:00:07.304
255	k0	125	2024-03-02 00:00:07.493
256	k7	597	2024-03-02 00:00:07.68
257	k5	371	2024-03-02 00:00:07.599
258	k7	412	2024-03-02 00:00:07.167
259	k0	258	2024-03-02 00:00:06.814
260	k4	407	2024-03-02 00:00:07.059
261	k0	865	2024-03-01 23:59:52.391
262	k5	834	2024-03-02 00:00:06.976
263	k2	810	2024-03-02 00:00:07.73
264	k1	469	2024-03-02 00:00:07.708
265	k6	409	2024-03-01 23:59:51.877
266	k7	261	2024-03-02 00:00:07.958
267	k7	316	2024-03-02 00:00:07.33
268	k1	990	2024-03-02 00:00:07.549
269	k1	962	2024-03-02 00:00:07.217
270	k3	205	2024-03-02 00:00:07.649
271	k2	768	2024-03-02 00:00:07.381
272	k3	857	2024-03-02 00:00:07.89
273	k5	475	2024-03-02 00:00:07.434
274	k7	524	2024-03-01 23:59:42.583
275	k7	597	2024-03-02 00:00:07.664
276	k1	109	2024-03-02 00:00:07.451
277	k3	241	2024-03-02 00:00:07.36
278	k4	9	2024-03-02 00:00:07.433
279	k5	867	2024-03-02 00:00:07.989
280	k0	625	2024-03-02 00:00:08.381
281	k6	941	2024-03-02 00:00:07.867
282	k0	713	2024-03-02 00:00:07.6
283	k3	325	2024-03-02 00:00:07.565
284	k2	869	2024-03-02 00:00:07.849
285	k3	423	2024-03-02 00:00:08.133
286	k6	423	2024-03-01 23:59:52.014
287	k0	998	2024-03-02 00:00:08.149
288	k7	50	2024-03-02 00:00:08.382
289	k4	257	2024-03-02 00:00:08.067
290	k0	262	2024-03-02 00:00:08.136
291	k7	642	2024-03-02 00:00:07.978
292	k0	323	2024-03-02 00:00:08.179
293	k6	706	2024-03-02 00:00:08.478
294	k5	355	2024-03-02 00:00:08.733
295	k1	56	2024-03-02 00:00:08.519
296	k0	453	2024-03-02 00:00:07.901
297	k1	968	2024-03-02 00:00:07.957
298	k4	500	2024-03-02 00:00:08.157
299	k6	846	\N
300	k1	690	2024-03-02 00:00:08.488
301	k2	262	2024-03-02 00:00:08.446
302	k3	715	2024-03-02 00:00:08.078
303	k4	736	2024-03-02 00:00:08.198
304	k1	360	2024-03-02 00:00:08.275
305	k0	10	2024-03-02 00:00:08.604
306	k7	813	2024-03-02 00:00:08.196
307	k4	240	2024-03-02 00:00:08.854
308	k2	499	2024-03-02 00:00:08.982
309	k5	586	2024-03-02 00:00:08.541
310	k1	578	2024-03-01 23:59:40.235
311	k7	569	2024-03-02 00:00:08.926
312	k1	65	2024-03-02 00:00:08.684
313	k2	772	2024-03-02 00:00:08.579
314	k3	738	2024-03-02 00:00:08.669
315	k1	50	2024-03-02 00:00:09.213
316	k4	383	2024-03-02 00:00:09.461
317	k6	30	2024-03-02 00:00:08.728
318	k1	19	2024-03-02 00:00:08.838
319	k7	584	2024-03-02 00:00:08.678
320	k1	58	2024-03-02 00:00:09.437
321	k2	762	2024-03-02 00:00:08.895
322	k5	714	2024-03-02 00:00:09.122
323	k4	559	2024-03-02 00:00:08.755
324	k0	849	2024-03-02 00:00:09.445
325	k3	40	2024-03-02 00:00:09.085
326	k0	647	2024-03-02 00:00:09.062
327	k3	463	2024-03-02 00:00:09.732
328	k5	649	2024-03-02 00:00:09.179
329	k6	810	2024-03-01 23:59:53.629
330	k0	512	2024-03-01 23:59:47.275
331	k2	182	2024-03-02 00:00:09.769
332	k4	120	2024-03-02 00:00:09.356
333	k6	845	2024-03-02 00:00:09.57
334	k4	913	2024-03-02 00:00:09.241
335	k7	182	2024-03-02 00:00:09.719
336	k3	361	2024-03-02 00:00:01.931
337	k4	529	2024-03-02 00:00:09.789
338	k3	291	2024-03-02 00:00:09.315
339	k2	759	2024-03-02 00:00:09.408
340	k2	128	2024-03-02 00:00:09.759
341	k6	833	2024-03-02 00:00:09.826
342	k4	159	2024-03-02 00:00:09.429
343	k6	591	2024-03-02 00:00:09.806
344	k4	517	2024-03-02 00:00:10.273
345	k7	812	2024-03-02 00:00:09.525
346	k7	879	2024-03-02 00:00:09.94
347	k2	143	2024-03-02 00:00:09.618
348	k7	563	2024-03-02 00:00:09.743
349	k2	7	2024-03-02 00:00:10.338
350	k3	813	2024-03-02 00:00:10.345
351	k1	859	2024-03-02 00:00:09.906
352	k6	875	2024-03-02 00:00:09.773
353	k0	240	2024-03-02 00:00:10.149
354	k6	407	2024-03-02 00:00:10.042
355	k3	392	2024-03-02 00:00:10.289
356	k6	370	2024-03-02 00:00:10.412
357	k7	571	2024-03-01 23:59:49.869
358	k5	76	2024-03-02 00:00:09.927
359	k5	526	2024-03-02 00:00:09.89
360	k3	640	2024-03-02 00:00:10.657
361	k7	115	2024-03-02 00:00:09.926
362	k2	288	2024-03-02 00:00:10.86
363	k6	686	2024-03-02 00:00:10.323
364	k1	250	2024-03-02 00:00:10.815
365	k5	908	2024-03-02 00:00:10.239
366	k2	230	2024-03-02 00:00:10.568
367	k6	575	2024-03-02 00:00:10.979
368	k6	811	2024-03-02 00:00:10.395
369	k6	74	2024-03-02 00:00:10.647
370	k5	671	2024-03-02 00:00:10.571
371	k0	178	2024-03-02 00:00:11.077
372	k3	626	2024-03-02 00:00:10.72
373	k7	578	2024-03-02 00:00:11.133
374	k0	382	2024-03-02 00:00:10.713
375	k2	35	2024-03-02 00:00:10.921
376	k6	840	2024-03-02 00:00:10.856
377	k3	13	2024-03-02 00:00:11.256
378	k3	507	2024-03-02 00:00:10.742
379	k7	42	2024-03-02 00:00:10.385
380	k3	493	2024-03-02 00:00:10.879
381	k2	591	2024-03-02 00:00:11.019
382	k3	2	2024-03-02 00:00:10.614
383	k5	769	2024-03-02 00:00:11.054
384	k7	425	2024-03-02 00:00:10.546
385	k6	405	2024-03-02 00:00:11.029
386	k7	292	2024-03-02 00:00:11.15
387	k1	60	2024-03-02 00:00:11.44
388	k3	114	2024-03-02 00:00:11.149
389	k7	923	2024-03-02 00:00:10.943
390	k0	152	2024-03-02 00:00:11.505
391	k0	395	2024-03-02 00:00:11.524
392	k5	723	2024-03-02 00:00:11.56
393	k5	798	2024-03-02 00:00:11.492
394	k2	734	2024-03-02 00:00:11.559
395	k3	612	2024-03-02 00:00:11.382
396	k0	458	2024-03-02 00:00:11.582
397	k1	786	2024-03-02 00:00:11.58
398	k1	309	2024-03-02 00:00:11.184
399	k5	693	\N
400	k0	57	2024-03-02 00:00:11.571
401	k2	951	2024-03-02 00:00:11.673
402	k2	584	2024-03-02 00:00:11.828
403	k5	458	2024-03-02 00:00:11.931
404	k2	765	2024-03-02 00:00:12.043
405	k7	688	2024-03-02 00:00:11.674
406	k3	181	2024-03-02 00:00:11.915
407	k5	639	2024-03-02 00:00:12.075
408	k0	190	2024-03-02 00:00:11.47
409	k4	801	2024-03-02 00:00:12.071
410	k1	415	2024-03-02 00:00:12.179
411	k1	757	2024-03-02 00:00:11.983
412	k4	505	2024-03-02 00:00:11.846
413	k6	998	2024-03-02 00:00:12.141
414	k1	173	2024-03-02 00:00:12.177
415	k4	81	2024-03-02 00:00:11.855
416	k0	24	2024-03-02 00:00:12.299
417	k3	632	2024-03-02 00:00:12.502
418	k4	441	2024-03-02 00:00:11.633
419	k6	689	2024-03-02 00:00:12.045
420	k4	569	2024-03-02 00:00:11.601
421	k7	497	2024-03-02 00:00:12.566
422	k3	528	2024-03-02 00:00:12.613
423	k7	929	2024-03-02 00:00:12.031
424	k0	632	2024-03-02 00:00:11.876
425	k4	17	2024-03-02 00:00:12.605
426	k2	500	2024-03-02 00:00:12.32
427	k4	449	2024-03-02 00:00:12.29
428	k3	405	2024-03-02 00:00:11.901
429	k7	242	2024-03-02 00:00:12.007
430	k1	619	2024-03-02 00:00:12.593
431	k2	135	2024-03-02 00:00:12.336
432	k7	750	2024-03-02 00:00:12.534
433	k0	406	2024-03-02 00:00:12.738
434	k3	254	2024-03-02 00:00:12.499
435	k7	507	2024-03-02 00:00:12.777
436	k2	717	2024-03-02 00:00:12.295
437	k1	715	2024-03-02 00:00:12.597
438	k5	978	2024-03-02 00:00:13.132
439	k4	984	2024-03-02 00:00:12.205
440	k2	798	2024-03-02 00:00:13.041
441	k4	401	2024-03-02 00:00:12.233
442	k0	871	2024-03-02 00:00:13.156
443	k4	560	2024-03-02 00:00:12.498
444	k4	621	2024-03-01 23:59:59.997
445	k5	896	2024-03-01 23:59:50.771
446	k5	417	2024-03-02 00:00:12.611
447	k3	39	2024-03-02 00:00:12.533
448	k2	516	2024-03-02 00:00:13.111
449	k3	993	2024-03-01 23:59:43.77
450	k6	341	2024-03-02 00:00:12.839
451	k5	255	2024-03-02 00:00:07.625
452	k7	375	2024-03-02 00:00:13.397
453	k5	957	2024-03-02 00:00:12.763
454	k1	246	2024-03-02 00:00:13.529
455	k4	435	2024-03-02 00:00:13.347
456	k2	68	2024-03-02 00:00:12.952
457	k6	590	2024-03-02 00:00:13.622
458	k4	463	2024-03-02 00:00:12.997
459	k2	478	2024-03-02 00:00:13.301
460	k4	992	2024-03-02 00:00:13.563
461	k3	586	2024-03-02 00:00:13.777
462	k3	360	2024-03-02 00:00:13.353
463	k6	59	2024-03-02 00:00:13.014
464	k5	764	2024-03-02 00:00:13.87
465	k0	675	2024-03-02 00:00:13.859
466	k0	339	2024-03-02 00:00:13.269
467	k0	338	2024-03-02 00:00:13.117
468	k6	730	2024-03-02 00:00:13.453
469	k6	930	2024-03-01 23:59:54.688
470	k0	307	2024-03-02 00:00:13.84
471	k3	272	2024-03-02 00:00:13.312
472	k1	835	2024-03-02 00:00:13.599
473	k7	235	2024-03-02 00:00:13.474
474	k3	562	2024-03-02 00:00:13.571
475	k1	932	2024-03-02 00:00:13.61
476	k3	871	2024-03-02 00:00:13.959
477	k0	776	2024-03-02 00:00:14.264
478	k0	40	2024-03-02 00:00:14.17
479	k3	345	2024-03-02 00:00:13.733
480	k2	691	2024-03-02 00:00:13.964
481	k7	274	2024-03-02 00:00:14.265
482	k3	433	2024-03-02 00:00:13.617
483	k0	281	2024-03-02 00:00:14.28
484	k4	958	2024-03-02 00:00:13.927
485	k1	473	2024-03-02 00:00:14.145
486	k2	616	2024-03-02 00:00:13.822
487	k2	83	2024-03-01 23:59:52.956
488	k5	246	2024-03-02 00:00:14.418
489	k2	20	2024-03-02 00:00:14.299
490	k3	440	2024-03-02 00:00:13.912
491	k5	255	2024-03-02 00:00:14.064
492	k0	729	2024-03-02 00:00:13.955
493	k0	775	2024-03-02 00:00:14.181
494	k4	84	2024-03-01 23:59:45.619
495	k2	415	2024-03-02 00:00:12.026
496	k1	897	2024-03-02 00:00:14.049
497	k4	217	2024-03-02 00:00:14.521
498	k5	566	2024-03-02 00:00:14.119
499	k0	174	\N
\.
COPY public.sums (id, total) FROM stdin;
2	659
6	1200
25	2148
52	3119
83	3559
77	4110
71	4491
90	4794
78	5749
119	6300
115	7070
104	7358
131	7977
127	8635
137	9359
136	9865
157	9975
163	9588
180	10356
194	10452
207	10226
227	9570
222	9225
226	9961
234	10038
259	9856
233	9416
246	9554
255	8724
282	8886
296	9339
290	8543
287	9541
292	9864
280	9212
305	8498
326	8639
324	9378
353	8482
374	8549
371	8435
408	8625
390	8151
391	8546
400	8603
396	9061
424	8622
416	7713
\.
COPY public.tumbling (window_start, window_end, k, n, total, last_id) FROM stdin;
2024-03-01 23:59:40	2024-03-01 23:59:50	k6	1	327	47
2024-03-01 23:59:40	2024-03-01 23:59:50	k4	1	617	14
2024-03-01 23:59:50	2024-03-02 00:00:00	k3	1	552	16
2024-03-01 23:59:40	2024-03-01 23:59:50	k2	1	334	5
2024-03-02 00:00:00	2024-03-02 00:00:10	k6	38	23198	352
2024-03-02 00:00:00	2024-03-02 00:00:10	k4	35	16547	342
2024-03-02 00:00:00	2024-03-02 00:00:10	k0	37	18694	326
2024-03-02 00:00:00	2024-03-02 00:00:10	k7	44	22439	361
2024-03-02 00:00:00	2024-03-02 00:00:10	k1	42	18479	351
2024-03-02 00:00:00	2024-03-02 00:00:10	k3	36	17389	338
2024-03-02 00:00:00	2024-03-02 00:00:10	k2	34	20945	347
2024-03-01 23:59:50	2024-03-02 00:00:00	k0	3	2236	261
2024-03-01 23:59:50	2024-03-02 00:00:00	k1	2	1381	190
2024-03-01 23:59:50	2024-03-02 00:00:00	k2	5	2420	166
2024-03-01 23:59:50	2024-03-02 00:00:00	k4	4	1876	150
2024-03-01 23:59:50	2024-03-02 00:00:00	k5	5	1854	195
2024-03-01 23:59:50	2024-03-02 00:00:00	k6	7	3283	329
2024-03-01 23:59:50	2024-03-02 00:00:00	k7	2	1025	141
2024-03-02 00:00:00	2024-03-02 00:00:10	k5	37	19285	451
\.
COPY weir.definitions (relation, kind, definition) FROM stdin;
public.stored	STORED_STREAM	{"query": "", "schema": {"schema.0.name": "id", "schema.1.name": "k", "schema.2.name": "v", "schema.3.name": "ts", "schema.0.data-type": "BIGINT", "schema.1.data-type": "VARCHAR(2147483647)", "schema.2.data-type": "INT", "schema.3.data-type": "TIMESTAMP(3)", "schema.watermark.0.rowtime": "ts", "schema.watermark.0.strategy.expr": "`ts` - INTERVAL '2' SECOND", "schema.watermark.0.strategy.data-type": "TIMESTAMP(3)"}, "options": {}, "version": 1}
public.topic	CONNECTOR_TABLE	{"query": "", "schema": {"schema.0.name": "id", "schema.1.name": "k", "schema.2.name": "v", "schema.3.name": "ts", "schema.0.data-type": "BIGINT", "schema.1.data-type": "VARCHAR(2147483647)", "schema.2.data-type": "INT", "schema.3.data-type": "TIMESTAMP(3)", "schema.watermark.0.rowtime": "ts", "schema.watermark.0.strategy.expr": "`ts` - INTERVAL '2' SECOND", "schema.watermark.0.strategy.data-type": "TIMESTAMP(3)"}, "options": {"topic": "saved_home", "format": "csv", "connector": "kafka", "properties.bootstrap.servers": "${kafka}"}, "version": 1}
public.folder	CONNECTOR_TABLE	{"query": "", "schema": {"schema.0.name": "id", "schema.1.name": "k", "schema.2.name": "v", "schema.3.name": "ts", "schema.0.data-type": "BIGINT", "schema.1.data-type": "VARCHAR(2147483647)", "schema.2.data-type": "INT", "schema.3.data-type": "TIMESTAMP(3)", "schema.watermark.0.rowtime": "ts", "schema.watermark.0.strategy.expr": "`ts` - INTERVAL '2' SECOND", "schema.watermark.0.strategy.data-type": "TIMESTAMP(3)"}, "options": {"path": "${folder}/incoming", "format": "csv", "connector": "filesystem", "source.monitor-interval": "500 ms"}, "version": 1}
\.
COPY weir.functions (namespace, name, class_name, jars) FROM stdin;
\.
COPY weir.installation (id) FROM stdin;
098196f4-814b-4286-b9b2-c49cace25989
\.
COPY weir.jars (sha256, content) FROM stdin;
\.
COPY weir.job_disorder (job_id, source, behind_ms, rows) FROM stdin;
2	topic	768	15
2	topic	32	3
2	topic	10240	1
2	topic	28	4
2	topic	2048	1
2	topic	24	2
2	topic	112	9
2	topic	20	3
2	topic	384	32
2	topic	16	1
2	topic	12	1
2	topic	24576	3
2	topic	8	1
2	topic	10	2
2	topic	192	17
2	topic	16384	8
2	topic	4	2
2	topic	8192	1
2	topic	96	8
2	topic	2	2
2	topic	1	2
2	topic	0	112
2	topic	640	38
2	topic	7168	3
2	topic	1280	1
2	topic	448	19
2	topic	80	5
2	topic	2560	1
2	topic	14336	8
2	topic	6144	2
2	topic	256	31
2	topic	896	4
2	topic	160	11
2	topic	64	10
2	topic	5120	5
2	topic	28672	4
2	topic	20480	7
2	topic	56	4
2	topic	512	51
2	topic	12288	2
2	topic	4096	1
2	topic	48	3
2	topic	320	31
2	topic	40	4
2	topic	224	13
2	topic	128	7
4	topic	768	15
4	topic	32	3
4	topic	10240	1
4	topic	28	4
4	topic	2048	1
4	topic	24	2
4	topic	112	9
4	topic	20	3
4	topic	384	32
4	topic	16	1
4	topic	12	1
4	topic	24576	3
4	topic	8	1
4	topic	10	2
4	topic	192	17
4	topic	16384	8
4	topic	4	2
4	topic	8192	1
4	topic	96	8
4	topic	2	2
4	topic	1	2
4	topic	0	112
4	topic	640	38
4	topic	7168	3
4	topic	1280	1
4	topic	448	19
4	topic	80	5
4	topic	2560	1
4	topic	14336	8
4	topic	6144	2
4	topic	256	31
4	topic	896	4
4	topic	160	11
4	topic	64	10
4	topic	5120	5
4	topic	28672	4
4	topic	20480	7
4	topic	56	4
4	topic	512	51
4	topic	12288	2
4	topic	4096	1
4	topic	48	3
4	topic	320	31
4	topic	40	4
4	topic	224	13
4	topic	128	7
3	folder	24576	3
3	folder	8	1
3	folder	10	2
3	folder	192	17
3	folder	16384	8
3	folder	96	8
3	folder	8192	1
3	folder	4	2
3	folder	2	2
3	folder	1	2
3	folder	0	112
3	folder	640	38
3	folder	7168	3
3	folder	1280	1
3	folder	80	5
3	folder	448	19
3	folder	2560	1
3	folder	14336	8
3	folder	256	31
3	folder	6144	2
3	folder	160	11
3	folder	896	4
3	folder	64	10
3	folder	28672	4
3	folder	5120	5
3	folder	20480	7
3	folder	56	4
3	folder	12288	2
3	folder	512	51
3	folder	4096	1
3	folder	48	3
3	folder	320	31
3	folder	40	4
3	folder	224	13
3	folder	128	7
3	folder	32	3
3	folder	768	15
3	folder	28	4
3	folder	10240	1
3	folder	24	2
3	folder	2048	1
3	folder	20	3
3	folder	112	9
3	folder	16	1
3	folder	384	32
3	folder	12	1
5	topic	768	15
5	topic	32	3
5	topic	10240	1
5	topic	28	4
5	topic	2048	1
5	topic	24	2
5	topic	112	9
5	topic	20	3
5	topic	384	32
5	topic	16	1
5	topic	12	1
5	topic	24576	3
5	topic	8	1
5	topic	10	2
5	topic	192	17
5	topic	16384	8
5	topic	4	2
5	topic	8192	1
5	topic	96	8
5	topic	2	2
5	topic	1	2
5	topic	0	112
5	topic	640	38
5	topic	7168	3
5	topic	1280	1
5	topic	448	19
5	topic	80	5
5	topic	2560	1
5	topic	14336	8
5	topic	6144	2
5	topic	256	31
5	topic	896	4
5	topic	160	11
5	topic	64	10
5	topic	5120	5
5	topic	28672	4
5	topic	20480	7
5	topic	56	4
5	topic	512	51
5	topic	12288	2
5	topic	4096	1
5	topic	48	3
5	topic	320	31
5	topic	40	4
5	topic	224	13
5	topic	128	7
1	stored	96	8
1	stored	8192	1
1	stored	2	2
1	stored	1	2
1	stored	0	112
1	stored	640	38
1	stored	1280	1
1	stored	7168	3
1	stored	80	5
1	stored	448	19
1	stored	14336	8
1	stored	2560	1
1	stored	6144	2
1	stored	256	31
1	stored	160	11
1	stored	896	4
1	stored	64	10
1	stored	28672	4
1	stored	5120	5
1	stored	20480	7
1	stored	56	4
1	stored	12288	2
1	stored	512	51
1	stored	48	3
1	stored	4096	1
1	stored	320	31
1	stored	224	13
1	stored	40	4
1	stored	128	7
1	stored	32	3
1	stored	768	15
1	stored	28	4
1	stored	10240	1
1	stored	24	2
1	stored	2048	1
1	stored	20	3
1	stored	112	9
1	stored	16	1
1	stored	384	32
1	stored	12	1
1	stored	24576	3
1	stored	10	2
1	stored	8	1
1	stored	16384	8
1	stored	192	17
1	stored	4	2
\.
COPY weir.job_inputs (job_id, source, relation, delay_ms) FROM stdin;
2	topic	public.topic	2000
4	topic	public.topic	2000
3	folder	public.folder	2000
5	topic	public.topic	2000
1	stored	public.stored	2000
\.
COPY weir.job_late_rows (job_id, id, source, event_time, watermark, data, reconciled_at) FROM stdin;
2	1	topic	2024-03-01 23:59:34.576	2024-03-01 23:59:57.969	{"k": "k0", "v": 255, "id": 1, "ts": "2024-03-01T23:59:34.576"}	\N
2	2	topic	2024-03-01 23:59:31.768	2024-03-01 23:59:59.02	{"k": "k5", "v": 423, "id": 40, "ts": "2024-03-01T23:59:31.768"}	\N
2	3	topic	2024-03-01 23:59:45.215	2024-03-02 00:00:00.228	{"k": "k4", "v": 209, "id": 88, "ts": "2024-03-01T23:59:45.215"}	\N
2	4	topic	2024-03-01 23:59:42.69	2024-03-02 00:00:00.228	{"k": "k2", "v": 383, "id": 89, "ts": "2024-03-01T23:59:42.69"}	\N
2	5	topic	2024-03-01 23:59:47.857	2024-03-02 00:00:01.106	{"k": "k4", "v": 927, "id": 108, "ts": "2024-03-01T23:59:47.857"}	\N
2	6	topic	2024-03-01 23:59:41.018	2024-03-02 00:00:01.314	{"k": "k7", "v": 768, "id": 113, "ts": "2024-03-01T23:59:41.018"}	\N
2	7	topic	2024-03-01 23:59:42.374	2024-03-02 00:00:01.314	{"k": "k0", "v": 490, "id": 114, "ts": "2024-03-01T23:59:42.374"}	\N
2	8	topic	2024-03-01 23:59:48.314	2024-03-02 00:00:01.435	{"k": "k7", "v": 273, "id": 123, "ts": "2024-03-01T23:59:48.314"}	\N
2	9	topic	2024-03-01 23:59:43.38	2024-03-02 00:00:02.527	{"k": "k7", "v": 788, "id": 158, "ts": "2024-03-01T23:59:43.38"}	\N
2	10	topic	2024-03-01 23:59:47.784	2024-03-02 00:00:02.782	{"k": "k0", "v": 638, "id": 168, "ts": "2024-03-01T23:59:47.784"}	\N
2	11	topic	2024-03-01 23:59:48.85	2024-03-02 00:00:03.401	{"k": "k7", "v": 359, "id": 183, "ts": "2024-03-01T23:59:48.85"}	\N
2	12	topic	2024-03-01 23:59:48.697	2024-03-02 00:00:05.202	{"k": "k6", "v": 995, "id": 247, "ts": "2024-03-01T23:59:48.697"}	\N
2	13	topic	2024-03-01 23:59:40.822	2024-03-02 00:00:05.202	{"k": "k4", "v": 351, "id": 248, "ts": "2024-03-01T23:59:40.822"}	\N
2	14	topic	2024-03-01 23:59:42.583	2024-03-02 00:00:05.958	{"k": "k7", "v": 524, "id": 274, "ts": "2024-03-01T23:59:42.583"}	\N
2	15	topic	2024-03-01 23:59:40.235	2024-03-02 00:00:06.982	{"k": "k1", "v": 578, "id": 310, "ts": "2024-03-01T23:59:40.235"}	\N
2	16	topic	2024-03-01 23:59:47.275	2024-03-02 00:00:07.732	{"k": "k0", "v": 512, "id": 330, "ts": "2024-03-01T23:59:47.275"}	\N
2	17	topic	2024-03-01 23:59:49.869	2024-03-02 00:00:08.412	{"k": "k7", "v": 571, "id": 357, "ts": "2024-03-01T23:59:49.869"}	\N
2	18	topic	2024-03-01 23:59:59.997	2024-03-02 00:00:11.156	{"k": "k4", "v": 621, "id": 444, "ts": "2024-03-01T23:59:59.997"}	\N
2	19	topic	2024-03-01 23:59:50.771	2024-03-02 00:00:11.156	{"k": "k5", "v": 896, "id": 445, "ts": "2024-03-01T23:59:50.771"}	\N
2	20	topic	2024-03-01 23:59:43.77	2024-03-02 00:00:11.156	{"k": "k3", "v": 993, "id": 449, "ts": "2024-03-01T23:59:43.77"}	\N
2	21	topic	2024-03-01 23:59:54.688	2024-03-02 00:00:11.87	{"k": "k6", "v": 930, "id": 469, "ts": "2024-03-01T23:59:54.688"}	\N
2	22	topic	2024-03-01 23:59:52.956	2024-03-02 00:00:12.28	{"k": "k2", "v": 83, "id": 487, "ts": "2024-03-01T23:59:52.956"}	\N
2	23	topic	2024-03-01 23:59:45.619	2024-03-02 00:00:12.418	{"k": "k4", "v": 84, "id": 494, "ts": "2024-03-01T23:59:45.619"}	\N
4	24	topic	2024-03-01 23:59:34.576	2024-03-01 23:59:57.969	{"k": "k0", "v": 255, "id": 1, "ts": "2024-03-01T23:59:34.576"}	\N
4	25	topic	2024-03-01 23:59:56.681	2024-03-02 00:00:00.019	{"k": "k0", "v": 712, "id": 75, "ts": "2024-03-01T23:59:56.681"}	\N
4	26	topic	2024-03-01 23:59:42.374	2024-03-02 00:00:01.314	{"k": "k0", "v": 490, "id": 114, "ts": "2024-03-01T23:59:42.374"}	\N
4	27	topic	2024-03-01 23:59:47.784	2024-03-02 00:00:02.782	{"k": "k0", "v": 638, "id": 168, "ts": "2024-03-01T23:59:47.784"}	\N
4	28	topic	2024-03-01 23:59:52.391	2024-03-02 00:00:05.68	{"k": "k0", "v": 865, "id": 261, "ts": "2024-03-01T23:59:52.391"}	\N
4	29	topic	2024-03-01 23:59:47.275	2024-03-02 00:00:07.732	{"k": "k0", "v": 512, "id": 330, "ts": "2024-03-01T23:59:47.275"}	\N
3	30	folder	2024-03-01 23:59:34.576	2024-03-01 23:59:57.969	{"k": "k0", "v": 255, "id": 1, "ts": "2024-03-01T23:59:34.576"}	\N
3	31	folder	2024-03-01 23:59:42.063	2024-03-01 23:59:57.969	{"k": "k2", "v": 334, "id": 5, "ts": "2024-03-01T23:59:42.063"}	\N
3	32	folder	2024-03-01 23:59:44.371	2024-03-01 23:59:58.159	{"k": "k4", "v": 617, "id": 14, "ts": "2024-03-01T23:59:44.371"}	\N
3	33	folder	2024-03-01 23:59:31.768	2024-03-01 23:59:59.02	{"k": "k5", "v": 423, "id": 40, "ts": "2024-03-01T23:59:31.768"}	\N
3	34	folder	2024-03-01 23:59:44.557	2024-03-01 23:59:59.02	{"k": "k6", "v": 327, "id": 47, "ts": "2024-03-01T23:59:44.557"}	\N
3	35	folder	2024-03-01 23:59:45.215	2024-03-02 00:00:00.228	{"k": "k4", "v": 209, "id": 88, "ts": "2024-03-01T23:59:45.215"}	\N
3	36	folder	2024-03-01 23:59:42.69	2024-03-02 00:00:00.228	{"k": "k2", "v": 383, "id": 89, "ts": "2024-03-01T23:59:42.69"}	\N
3	37	folder	2024-03-01 23:59:47.857	2024-03-02 00:00:01.106	{"k": "k4", "v": 927, "id": 108, "ts": "2024-03-01T23:59:47.857"}	\N
3	38	folder	2024-03-01 23:59:41.018	2024-03-02 00:00:01.314	{"k": "k7", "v": 768, "id": 113, "ts": "2024-03-01T23:59:41.018"}	\N
3	39	folder	2024-03-01 23:59:42.374	2024-03-02 00:00:01.314	{"k": "k0", "v": 490, "id": 114, "ts": "2024-03-01T23:59:42.374"}	\N
3	40	folder	2024-03-01 23:59:48.314	2024-03-02 00:00:01.435	{"k": "k7", "v": 273, "id": 123, "ts": "2024-03-01T23:59:48.314"}	\N
3	41	folder	2024-03-01 23:59:43.38	2024-03-02 00:00:02.527	{"k": "k7", "v": 788, "id": 158, "ts": "2024-03-01T23:59:43.38"}	\N
3	42	folder	2024-03-01 23:59:47.784	2024-03-02 00:00:02.782	{"k": "k0", "v": 638, "id": 168, "ts": "2024-03-01T23:59:47.784"}	\N
3	43	folder	2024-03-01 23:59:48.85	2024-03-02 00:00:03.401	{"k": "k7", "v": 359, "id": 183, "ts": "2024-03-01T23:59:48.85"}	\N
3	44	folder	2024-03-01 23:59:51.163	2024-03-02 00:00:04.273	{"k": "k6", "v": 379, "id": 218, "ts": "2024-03-01T23:59:51.163"}	\N
3	45	folder	2024-03-01 23:59:48.697	2024-03-02 00:00:05.202	{"k": "k6", "v": 995, "id": 247, "ts": "2024-03-01T23:59:48.697"}	\N
3	46	folder	2024-03-01 23:59:40.822	2024-03-02 00:00:05.202	{"k": "k4", "v": 351, "id": 248, "ts": "2024-03-01T23:59:40.822"}	\N
3	47	folder	2024-03-01 23:59:52.391	2024-03-02 00:00:05.68	{"k": "k0", "v": 865, "id": 261, "ts": "2024-03-01T23:59:52.391"}	\N
3	48	folder	2024-03-01 23:59:51.877	2024-03-02 00:00:05.73	{"k": "k6", "v": 409, "id": 265, "ts": "2024-03-01T23:59:51.877"}	\N
3	49	folder	2024-03-01 23:59:42.583	2024-03-02 00:00:05.958	{"k": "k7", "v": 524, "id": 274, "ts": "2024-03-01T23:59:42.583"}	\N
3	50	folder	2024-03-01 23:59:52.014	2024-03-02 00:00:06.381	{"k": "k6", "v": 423, "id": 286, "ts": "2024-03-01T23:59:52.014"}	\N
3	51	folder	2024-03-01 23:59:40.235	2024-03-02 00:00:06.982	{"k": "k1", "v": 578, "id": 310, "ts": "2024-03-01T23:59:40.235"}	\N
3	52	folder	2024-03-01 23:59:53.629	2024-03-02 00:00:07.732	{"k": "k6", "v": 810, "id": 329, "ts": "2024-03-01T23:59:53.629"}	\N
3	53	folder	2024-03-01 23:59:47.275	2024-03-02 00:00:07.732	{"k": "k0", "v": 512, "id": 330, "ts": "2024-03-01T23:59:47.275"}	\N
3	54	folder	2024-03-01 23:59:49.869	2024-03-02 00:00:08.412	{"k": "k7", "v": 571, "id": 357, "ts": "2024-03-01T23:59:49.869"}	\N
3	55	folder	2024-03-01 23:59:50.771	2024-03-02 00:00:11.156	{"k": "k5", "v": 896, "id": 445, "ts": "2024-03-01T23:59:50.771"}	\N
3	56	folder	2024-03-01 23:59:43.77	2024-03-02 00:00:11.156	{"k": "k3", "v": 993, "id": 449, "ts": "2024-03-01T23:59:43.77"}	\N
3	57	folder	2024-03-01 23:59:54.688	2024-03-02 00:00:11.87	{"k": "k6", "v": 930, "id": 469, "ts": "2024-03-01T23:59:54.688"}	\N
3	58	folder	2024-03-01 23:59:52.956	2024-03-02 00:00:12.28	{"k": "k2", "v": 83, "id": 487, "ts": "2024-03-01T23:59:52.956"}	\N
3	59	folder	2024-03-01 23:59:45.619	2024-03-02 00:00:12.418	{"k": "k4", "v": 84, "id": 494, "ts": "2024-03-01T23:59:45.619"}	\N
5	60	topic	2024-03-01 23:59:56.681	2024-03-02 00:00:00.019	{"k": "k0", "v": 712, "id": 75, "ts": "2024-03-01T23:59:56.681"}	\N
5	61	topic	2024-03-01 23:59:42.374	2024-03-02 00:00:01.314	{"k": "k0", "v": 490, "id": 114, "ts": "2024-03-01T23:59:42.374"}	\N
5	62	topic	2024-03-01 23:59:47.784	2024-03-02 00:00:02.782	{"k": "k0", "v": 638, "id": 168, "ts": "2024-03-01T23:59:47.784"}	\N
5	63	topic	2024-03-01 23:59:52.391	2024-03-02 00:00:05.68	{"k": "k0", "v": 865, "id": 261, "ts": "2024-03-01T23:59:52.391"}	\N
5	64	topic	2024-03-01 23:59:47.275	2024-03-02 00:00:07.732	{"k": "k0", "v": 512, "id": 330, "ts": "2024-03-01T23:59:47.275"}	\N
5	65	topic	2024-03-01 23:59:56.343	2024-03-02 00:00:03.493	{"k": "k1", "v": 712, "id": 190, "ts": "2024-03-01T23:59:56.343"}	\N
5	66	topic	2024-03-01 23:59:40.235	2024-03-02 00:00:06.982	{"k": "k1", "v": 578, "id": 310, "ts": "2024-03-01T23:59:40.235"}	\N
1	67	stored	2024-03-01 23:59:34.576	2024-03-01 23:59:57.969	{"k": "k0", "v": 255, "id": 1, "ts": "2024-03-01T23:59:34.576"}	\N
1	68	stored	2024-03-01 23:59:31.768	2024-03-01 23:59:59.02	{"k": "k5", "v": 423, "id": 40, "ts": "2024-03-01T23:59:31.768"}	\N
1	69	stored	2024-03-01 23:59:45.215	2024-03-02 00:00:00.228	{"k": "k4", "v": 209, "id": 88, "ts": "2024-03-01T23:59:45.215"}	\N
1	70	stored	2024-03-01 23:59:42.69	2024-03-02 00:00:00.228	{"k": "k2", "v": 383, "id": 89, "ts": "2024-03-01T23:59:42.69"}	\N
1	71	stored	2024-03-01 23:59:47.857	2024-03-02 00:00:01.106	{"k": "k4", "v": 927, "id": 108, "ts": "2024-03-01T23:59:47.857"}	\N
1	72	stored	2024-03-01 23:59:41.018	2024-03-02 00:00:01.314	{"k": "k7", "v": 768, "id": 113, "ts": "2024-03-01T23:59:41.018"}	\N
1	73	stored	2024-03-01 23:59:42.374	2024-03-02 00:00:01.314	{"k": "k0", "v": 490, "id": 114, "ts": "2024-03-01T23:59:42.374"}	\N
1	74	stored	2024-03-01 23:59:48.314	2024-03-02 00:00:01.435	{"k": "k7", "v": 273, "id": 123, "ts": "2024-03-01T23:59:48.314"}	\N
1	75	stored	2024-03-01 23:59:43.38	2024-03-02 00:00:02.527	{"k": "k7", "v": 788, "id": 158, "ts": "2024-03-01T23:59:43.38"}	\N
1	76	stored	2024-03-01 23:59:47.784	2024-03-02 00:00:02.782	{"k": "k0", "v": 638, "id": 168, "ts": "2024-03-01T23:59:47.784"}	\N
1	77	stored	2024-03-01 23:59:48.85	2024-03-02 00:00:03.401	{"k": "k7", "v": 359, "id": 183, "ts": "2024-03-01T23:59:48.85"}	\N
1	78	stored	2024-03-01 23:59:48.697	2024-03-02 00:00:05.202	{"k": "k6", "v": 995, "id": 247, "ts": "2024-03-01T23:59:48.697"}	\N
1	79	stored	2024-03-01 23:59:40.822	2024-03-02 00:00:05.202	{"k": "k4", "v": 351, "id": 248, "ts": "2024-03-01T23:59:40.822"}	\N
1	80	stored	2024-03-01 23:59:42.583	2024-03-02 00:00:05.958	{"k": "k7", "v": 524, "id": 274, "ts": "2024-03-01T23:59:42.583"}	\N
1	81	stored	2024-03-01 23:59:40.235	2024-03-02 00:00:06.982	{"k": "k1", "v": 578, "id": 310, "ts": "2024-03-01T23:59:40.235"}	\N
1	82	stored	2024-03-01 23:59:47.275	2024-03-02 00:00:07.732	{"k": "k0", "v": 512, "id": 330, "ts": "2024-03-01T23:59:47.275"}	\N
1	83	stored	2024-03-01 23:59:49.869	2024-03-02 00:00:08.412	{"k": "k7", "v": 571, "id": 357, "ts": "2024-03-01T23:59:49.869"}	\N
1	84	stored	2024-03-01 23:59:59.997	2024-03-02 00:00:11.156	{"k": "k4", "v": 621, "id": 444, "ts": "2024-03-01T23:59:59.997"}	\N
1	85	stored	2024-03-01 23:59:50.771	2024-03-02 00:00:11.156	{"k": "k5", "v": 896, "id": 445, "ts": "2024-03-01T23:59:50.771"}	\N
1	86	stored	2024-03-01 23:59:43.77	2024-03-02 00:00:11.156	{"k": "k3", "v": 993, "id": 449, "ts": "2024-03-01T23:59:43.77"}	\N
1	87	stored	2024-03-01 23:59:54.688	2024-03-02 00:00:11.87	{"k": "k6", "v": 930, "id": 469, "ts": "2024-03-01T23:59:54.688"}	\N
1	88	stored	2024-03-01 23:59:52.956	2024-03-02 00:00:12.28	{"k": "k2", "v": 83, "id": 487, "ts": "2024-03-01T23:59:52.956"}	\N
1	89	stored	2024-03-01 23:59:45.619	2024-03-02 00:00:12.418	{"k": "k4", "v": 84, "id": 494, "ts": "2024-03-01T23:59:45.619"}	\N
\.
COPY weir.job_partitions (job_id, source, partition, "position", watermark, idle, unread, last_row_at) FROM stdin;
2	topic	saved_home-0	{"at":"{\\"topic\\":\\"saved_home\\",\\"partition\\":0,\\"topicId\\":\\"${the-id-of-the-topic}\\",\\"start\\":0,\\"next\\":500,\\"stop\\":9223372036854775807}","rows":500,"trail":[{"ordinal":0,"since":1709337614521,"time":1709337614521}]}	2024-03-02 00:00:12.521	f	0	2027-01-04 01:08:10.175+00
4	topic	saved_home-0	{"at":"{\\"topic\\":\\"saved_home\\",\\"partition\\":0,\\"topicId\\":\\"${the-id-of-the-topic}\\",\\"start\\":0,\\"next\\":500,\\"stop\\":9223372036854775807}","rows":500,"trail":[{"ordinal":0,"since":1709337614521,"time":1709337614521}]}	2024-03-02 00:00:12.521	f	0	2027-01-04 01:08:10.693+00
3	folder	0	{"at":"{\\"files\\":[{\\"file\\":\\"${folder}/incoming/0.csv\\",\\"ordinal\\":1,\\"size\\":17225,\\"modified\\":1799024887745,\\"head\\":3289537795,\\"rows\\":500,\\"done\\":true}],\\"forgottenThrough\\":0}","rows":500,"trail":[{"ordinal":1,"since":1709337614521,"time":1709337614521}]}	2024-03-02 00:00:12.521	f	0	2027-01-04 01:08:10.321+00
5	topic	saved_home-0	{"at":"{\\"topic\\":\\"saved_home\\",\\"partition\\":0,\\"topicId\\":\\"${the-id-of-the-topic}\\",\\"start\\":0,\\"next\\":500,\\"stop\\":9223372036854775807}","rows":500,"trail":[{"ordinal":0,"since":1709337614521,"time":1709337614521}]}	2024-03-02 00:00:12.521	f	0	2027-01-04 01:08:10.991+00
1	stored	0	{"at":"{\\"relation\\":16611,\\"through\\":\\"782:782:\\",\\"toward\\":null,\\"cursor\\":0,\\"file\\":0}","rows":500,"trail":[{"ordinal":1,"since":1709337614521,"time":1709337614521}]}	2024-03-02 00:00:12.521	f	0	2027-01-04 01:08:11.021+00
\.
COPY weir.job_rejected_rows (job_id, id, source, "position", raw, reason, rejected_at) FROM stdin;
2	1	topic	saved_home-0, offset 99	99,k4,440,	The event time is missing.	2027-01-04 01:08:10.576481+00
2	2	topic	saved_home-0, offset 199	199,k4,69,	The event time is missing.	2027-01-04 01:08:10.576481+00
2	3	topic	saved_home-0, offset 299	299,k6,846,	The event time is missing.	2027-01-04 01:08:10.576481+00
2	4	topic	saved_home-0, offset 399	399,k5,693,	The event time is missing.	2027-01-04 01:08:10.576481+00
2	5	topic	saved_home-0, offset 499	499,k0,174,	The event time is missing.	2027-01-04 01:08:10.576481+00
4	6	topic	saved_home-0, offset 99	99,k4,440,	The event time is missing.	2027-01-04 01:08:10.78417+00
4	7	topic	saved_home-0, offset 199	199,k4,69,	The event time is missing.	2027-01-04 01:08:10.78417+00
4	8	topic	saved_home-0, offset 299	299,k6,846,	The event time is missing.	2027-01-04 01:08:10.78417+00
4	9	topic	saved_home-0, offset 399	399,k5,693,	The event time is missing.	2027-01-04 01:08:10.78417+00
4	10	topic	saved_home-0, offset 499	499,k0,174,	The event time is missing.	2027-01-04 01:08:10.78417+00
3	11	folder	${folder}/incoming/0.csv, line 100	99,k4,440,	The event time is missing.	2027-01-04 01:08:10.851972+00
3	12	folder	${folder}/incoming/0.csv, line 200	199,k4,69,	The event time is missing.	2027-01-04 01:08:10.851972+00
3	13	folder	${folder}/incoming/0.csv, line 300	299,k6,846,	The event time is missing.	2027-01-04 01:08:10.851972+00
3	14	folder	${folder}/incoming/0.csv, line 400	399,k5,693,	The event time is missing.	2027-01-04 01:08:10.851972+00
3	15	folder	${folder}/incoming/0.csv, line 500	499,k0,174,	The event time is missing.	2027-01-04 01:08:10.851972+00
5	16	topic	saved_home-0, offset 99	99,k4,440,	The event time is missing.	2027-01-04 01:08:11.051848+00
5	17	topic	saved_home-0, offset 199	199,k4,69,	The event time is missing.	2027-01-04 01:08:11.051848+00
5	18	topic	saved_home-0, offset 299	299,k6,846,	The event time is missing.	2027-01-04 01:08:11.051848+00
5	19	topic	saved_home-0, offset 399	399,k5,693,	The event time is missing.	2027-01-04 01:08:11.051848+00
5	20	topic	saved_home-0, offset 499	499,k0,174,	The event time is missing.	2027-01-04 01:08:11.051848+00
1	21	stored	stored row 100	{"id":99,"k":"k4","v":440,"ts":null}	The event time is missing.	2027-01-04 01:08:11.187169+00
1	22	stored	stored row 200	{"id":199,"k":"k4","v":69,"ts":null}	The event time is missing.	2027-01-04 01:08:11.187169+00
1	23	stored	stored row 300	{"id":299,"k":"k6","v":846,"ts":null}	The event time is missing.	2027-01-04 01:08:11.187169+00
1	24	stored	stored row 400	{"id":399,"k":"k5","v":693,"ts":null}	The event time is missing.	2027-01-04 01:08:11.187169+00
1	25	stored	stored row 500	{"id":499,"k":"k0","v":174,"ts":null}	The event time is missing.	2027-01-04 01:08:11.187169+00
\.
COPY weir.job_signals (job_id, request, advance_to, reached) FROM stdin;
1	1	\N	1
2	1	\N	1
3	1	\N	1
4	1	\N	1
5	1	\N	1
\.
COPY weir.jobs (id, kind, schema_name, table_name, published, result, owner, sql, settings, options, freshness_ms, columns, live, time_kind, stored_plan, key_columns, window_start_column, window_end_column, window_size_ms, sessions, lateness_ms, created_at, reconciled_at, reconcile_error, state, error, flink_job, run, committed_batch, committed_at, commit_ms, served_request, watermark, final_through, lost_through, rows_so_far, rows_in, rows_corrected, rows_too_late, rows_rejected, rows_written, state_bytes, checkpoint_bytes, waiting_for, notices) FROM stdin;
3	table	public	sessions	t	public.sessions	weir	SELECT window_start, window_end, k, COUNT(*) AS n, SUM(v) AS total, MAX(id) AS last_id\nFROM TABLE(SESSION(TABLE `weir`.`public`.folder PARTITION BY k, DESCRIPTOR(ts), INTERVAL '1' SECOND)) GROUP BY window_start, window_end, k	{"table.local-time-zone": "UTC"}	{"allowed-lateness": "10 s"}	1000	ROW<`window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL, `k` VARCHAR(2147483647), `n` BIGINT NOT NULL, `total` INT, `last_id` BIGINT> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":515,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`folder`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"BIGINT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"2000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '2' SECOND"}}]},"options":{"connector":"filesystem","format":"csv","path":"${folder}/incoming","source.monitor-interval":"500 ms"}}},"abilities":[{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"2000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, folder, watermark=[-(ts, 2000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, k, v, ts])"},{"id":516,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":1,"type":"VARCHAR(2147483647)"},{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"INPUT_REF","inputIndex":0,"type":"BIGINT"},{"kind":"INPUT_REF","inputIndex":3,"type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"id","fieldType":"BIGINT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Calc(select=[k, v, id, ts])"},{"id":517,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[0]},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"id","fieldType":"BIGINT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Exchange(distribution=[hash[k]])"},{"id":518,"type":"stream-exec-window-aggregate_1","configuration":{"table.local-time-zone":"UTC"},"grouping":[0],"aggCalls":[{"name":"n","syntax":"FUNCTION_STAR","internalName":"$COUNT$1","argList":[],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"BIGINT NOT NULL"},{"name":"total","internalName":"$SUM$1","argList":[1],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"INT"},{"name":"last_id","internalName":"$MAX$1","argList":[2],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"BIGINT"}],"windowing":{"strategy":"TimeAttribute","window":{"type":"SessionWindow","gap":"PT1S","partition_key_indices":[0]},"timeAttributeType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"},"timeAttributeIndex":3,"isRowtime":true},"namedWindowProperties":[{"name":"window_start","property":{"kind":"WindowStart","reference":{"name":"w$","type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}}},{"name":"window_end","property":{"kind":"WindowEnd","reference":{"name":"w$","type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}}}],"needRetraction":false,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`k` VARCHAR(2147483647), `n` BIGINT NOT NULL, `total` INT, `last_id` BIGINT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"WindowAggregate(groupBy=[k], window=[SESSION(time_col=[ts], gap=[1 s], partition keys=[k])], select=[k, COUNT(*) AS n, SUM(v) AS total, MAX(id) AS last_id, start('w$) AS window_start, end('w$) AS window_end])"},{"id":519,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":4,"type":"TIMESTAMP(3) NOT NULL"},{"kind":"INPUT_REF","inputIndex":5,"type":"TIMESTAMP(3) NOT NULL"},{"kind":"INPUT_REF","inputIndex":0,"type":"VARCHAR(2147483647)"},{"kind":"INPUT_REF","inputIndex":1,"type":"BIGINT NOT NULL"},{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"INPUT_REF","inputIndex":3,"type":"BIGINT"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL, `k` VARCHAR(2147483647), `n` BIGINT NOT NULL, `total` INT, `last_id` BIGINT>","description":"Calc(select=[window_start, window_end, k, n, total, last_id])"}],"edges":[{"source":515,"target":516,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":516,"target":517,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":517,"target":518,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":518,"target":519,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	{window_start,k}	window_start	window_end	1000	t	10000	2027-01-04 01:08:10.202975+00	\N	\N	running	\N	7b565e95f39b7dc73fd0745b55fb2b07	1	3	2027-01-04 01:08:11.449783+00	1.466	1	2024-03-02 00:00:12.521	2024-03-02 00:00:02.521	\N	0	500	13	30	5	21	5866	0	The next window closes when the watermark reaches 2024-03-02 00:00:14.623, which takes a row at least the declared delay after that.	{}
1	table	public	tumbling	t	public.tumbling	weir	SELECT window_start, window_end, k, COUNT(*) AS n, SUM(v) AS total, MAX(id) AS last_id\nFROM TABLE(TUMBLE(TABLE `weir`.`public`.stored, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end, k	{"table.local-time-zone": "UTC"}	{"allowed-lateness": "10 s"}	1000	ROW<`window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL, `k` VARCHAR(2147483647), `n` BIGINT NOT NULL, `total` INT, `last_id` BIGINT> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":497,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`stored`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"BIGINT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"2000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '2' SECOND"}}]},"options":{}}},"abilities":[{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"2000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, stored, watermark=[-(ts, 2000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, k, v, ts])"},{"id":498,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":1,"type":"VARCHAR(2147483647)"},{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"INPUT_REF","inputIndex":0,"type":"BIGINT"},{"kind":"INPUT_REF","inputIndex":3,"type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"id","fieldType":"BIGINT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Calc(select=[k, v, id, ts])"},{"id":499,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[0]},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"id","fieldType":"BIGINT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Exchange(distribution=[hash[k]])"},{"id":500,"type":"stream-exec-window-aggregate_1","configuration":{"table.local-time-zone":"UTC"},"grouping":[0],"aggCalls":[{"name":"n","syntax":"FUNCTION_STAR","internalName":"$COUNT$1","argList":[],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"BIGINT NOT NULL"},{"name":"total","internalName":"$SUM$1","argList":[1],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"INT"},{"name":"last_id","internalName":"$MAX$1","argList":[2],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"BIGINT"}],"windowing":{"strategy":"TimeAttribute","window":{"type":"TumblingWindow","size":"PT10S"},"timeAttributeType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"},"timeAttributeIndex":3,"isRowtime":true},"namedWindowProperties":[{"name":"window_start","property":{"kind":"WindowStart","reference":{"name":"w$","type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}}},{"name":"window_end","property":{"kind":"WindowEnd","reference":{"name":"w$","type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}}}],"needRetraction":false,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`k` VARCHAR(2147483647), `n` BIGINT NOT NULL, `total` INT, `last_id` BIGINT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"WindowAggregate(groupBy=[k], window=[TUMBLE(time_col=[ts], size=[10 s])], select=[k, COUNT(*) AS n, SUM(v) AS total, MAX(id) AS last_id, start('w$) AS window_start, end('w$) AS window_end])"},{"id":501,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":4,"type":"TIMESTAMP(3) NOT NULL"},{"kind":"INPUT_REF","inputIndex":5,"type":"TIMESTAMP(3) NOT NULL"},{"kind":"INPUT_REF","inputIndex":0,"type":"VARCHAR(2147483647)"},{"kind":"INPUT_REF","inputIndex":1,"type":"BIGINT NOT NULL"},{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"INPUT_REF","inputIndex":3,"type":"BIGINT"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL, `k` VARCHAR(2147483647), `n` BIGINT NOT NULL, `total` INT, `last_id` BIGINT>","description":"Calc(select=[window_start, window_end, k, n, total, last_id])"}],"edges":[{"source":497,"target":498,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":498,"target":499,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":499,"target":500,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":500,"target":501,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	{window_start,k}	window_start	window_end	10000	f	10000	2027-01-04 01:08:09.06161+00	\N	\N	running	\N	55e85214d9a99019a7d64dd904ba9be8	1	2	2027-01-04 01:08:11.191736+00	4.567	1	2024-03-02 00:00:12.521	2024-03-02 00:00:02.521	\N	0	500	18	23	5	27	9152	0	The next window closes when the watermark reaches 2024-03-02 00:00:20, which takes a row at least the declared delay after that.	{}
2	table	public	hopping	t	public.hopping	weir	SELECT window_start, window_end, k, COUNT(*) AS n, SUM(v) AS total, MAX(id) AS last_id\nFROM TABLE(HOP(TABLE `weir`.`public`.topic, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '20' SECOND)) GROUP BY window_start, window_end, k	{"table.local-time-zone": "UTC"}	{"early-fire": "20 rows", "allowed-lateness": "10 s"}	1000	ROW<`window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL, `k` VARCHAR(2147483647), `n` BIGINT NOT NULL, `total` INT, `last_id` BIGINT> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":506,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`topic`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"BIGINT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"2000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '2' SECOND"}}]},"options":{"connector":"kafka","format":"csv","properties.bootstrap.servers":"${kafka}","topic":"saved_home"}}},"abilities":[{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"2000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, topic, watermark=[-(ts, 2000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, k, v, ts])"},{"id":507,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":1,"type":"VARCHAR(2147483647)"},{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"INPUT_REF","inputIndex":0,"type":"BIGINT"},{"kind":"INPUT_REF","inputIndex":3,"type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"id","fieldType":"BIGINT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Calc(select=[k, v, id, ts])"},{"id":508,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[0]},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"id","fieldType":"BIGINT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Exchange(distribution=[hash[k]])"},{"id":509,"type":"stream-exec-window-aggregate_1","configuration":{"table.local-time-zone":"UTC"},"grouping":[0],"aggCalls":[{"name":"n","syntax":"FUNCTION_STAR","internalName":"$COUNT$1","argList":[],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"BIGINT NOT NULL"},{"name":"total","internalName":"$SUM$1","argList":[1],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"INT"},{"name":"last_id","internalName":"$MAX$1","argList":[2],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"BIGINT"}],"windowing":{"strategy":"TimeAttribute","window":{"type":"HoppingWindow","size":"PT20S","slide":"PT10S"},"timeAttributeType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"},"timeAttributeIndex":3,"isRowtime":true},"namedWindowProperties":[{"name":"window_start","property":{"kind":"WindowStart","reference":{"name":"w$","type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}}},{"name":"window_end","property":{"kind":"WindowEnd","reference":{"name":"w$","type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}}}],"needRetraction":false,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`k` VARCHAR(2147483647), `n` BIGINT NOT NULL, `total` INT, `last_id` BIGINT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"WindowAggregate(groupBy=[k], window=[HOP(time_col=[ts], size=[20 s], slide=[10 s])], select=[k, COUNT(*) AS n, SUM(v) AS total, MAX(id) AS last_id, start('w$) AS window_start, end('w$) AS window_end])"},{"id":510,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":4,"type":"TIMESTAMP(3) NOT NULL"},{"kind":"INPUT_REF","inputIndex":5,"type":"TIMESTAMP(3) NOT NULL"},{"kind":"INPUT_REF","inputIndex":0,"type":"VARCHAR(2147483647)"},{"kind":"INPUT_REF","inputIndex":1,"type":"BIGINT NOT NULL"},{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"INPUT_REF","inputIndex":3,"type":"BIGINT"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL, `k` VARCHAR(2147483647), `n` BIGINT NOT NULL, `total` INT, `last_id` BIGINT>","description":"Calc(select=[window_start, window_end, k, n, total, last_id])"}],"edges":[{"source":506,"target":507,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":507,"target":508,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":508,"target":509,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":509,"target":510,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	{window_start,k}	window_start	window_end	20000	f	10000	2027-01-04 01:08:09.926388+00	\N	\N	running	\N	af6abb3915e147109498f0a5072d3a04	1	3	2027-01-04 01:08:11.386817+00	1.358	1	2024-03-02 00:00:12.521	2024-03-02 00:00:02.521	\N	0	500	39	23	5	64	13728	0	The next window closes when the watermark reaches 2024-03-02 00:00:20, which takes a row at least the declared delay after that.	{}
4	table	public	sums	t	public.sums	weir	SELECT id, SUM(v) OVER (PARTITION BY k ORDER BY ts RANGE INTERVAL '5' SECOND PRECEDING) AS total FROM `weir`.`public`.topic WHERE k = 'k0'	{"table.local-time-zone": "UTC"}	{}	1000	ROW<`id` BIGINT, `total` INT> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":524,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`topic`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"BIGINT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"2000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '2' SECOND"}}]},"options":{"connector":"kafka","format":"csv","properties.bootstrap.servers":"${kafka}","topic":"saved_home"}}},"abilities":[{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"2000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, topic, watermark=[-(ts, 2000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, k, v, ts])"},{"id":525,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"BIGINT"},{"kind":"INPUT_REF","inputIndex":1,"type":"VARCHAR(2147483647)"},{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"INPUT_REF","inputIndex":3,"type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"condition":{"kind":"CALL","syntax":"BINARY","internalName":"$=$1","operands":[{"kind":"INPUT_REF","inputIndex":1,"type":"VARCHAR(2147483647)"},{"kind":"LITERAL","value":"k0","type":"VARCHAR(2147483647) NOT NULL"}],"type":"BOOLEAN"},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Calc(select=[id, k, v, ts], where=[(k = 'k0')])"},{"id":526,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[1]},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Exchange(distribution=[hash[k]])"},{"id":527,"type":"stream-exec-over-aggregate_1","overSpec":{"partition":{"fields":[1]},"groups":[{"orderBy":{"fields":[{"index":3,"isAscending":true,"nullIsLast":false}]},"isRows":false,"lowerBound":{"kind":"BOUNDED_WINDOW","isPreceding":true,"offset":{"kind":"INPUT_REF","inputIndex":4,"type":"INTERVAL SECOND(6) NOT NULL"}},"upperBound":{"kind":"CURRENT_ROW"},"aggCalls":[{"name":"w0$o0","syntax":"FUNCTION_STAR","internalName":"$COUNT$1","argList":[2],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"BIGINT NOT NULL"},{"name":"w0$o1","internalName":"$$SUM0$1","argList":[2],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"INT NOT NULL"}]}],"constants":[{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"originalInputFields":4},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}},{"name":"w0$o0","fieldType":"BIGINT NOT NULL"},{"name":"w0$o1","fieldType":"INT NOT NULL"}]},"description":"OverAggregate(partitionBy=[k], orderBy=[ts ASC], window=[ RANGE BETWEEN 5000 PRECEDING AND CURRENT ROW], select=[id, k, v, ts, COUNT(v) AS w0$o0, $SUM0(v) AS w0$o1])","unboundedOverVersion":2},{"id":528,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"BIGINT"},{"kind":"CALL","syntax":"SPECIAL","internalName":"$CASE$1","operands":[{"kind":"CALL","syntax":"BINARY","internalName":"$>$1","operands":[{"kind":"INPUT_REF","inputIndex":4,"type":"BIGINT NOT NULL"},{"kind":"LITERAL","value":0,"type":"BIGINT NOT NULL"}],"type":"BOOLEAN NOT NULL"},{"kind":"INPUT_REF","inputIndex":5,"type":"INT NOT NULL"},{"kind":"LITERAL","value":null,"type":"INT"}],"type":"INT"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` BIGINT, `total` INT>","description":"Calc(select=[id, CASE((w0$o0 > 0), w0$o1, null:INTEGER) AS total])"}],"edges":[{"source":524,"target":525,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":525,"target":526,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":526,"target":527,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":527,"target":528,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	\N	\N	\N	\N	f	0	2027-01-04 01:08:10.439482+00	\N	\N	running	\N	fe32b0d26adb26b09a75db92e6ad88aa	1	2	2027-01-04 01:08:11.803157+00	1.143	1	2024-03-02 00:00:12.521	2024-03-02 00:00:12.521	\N	0	500	0	6	5	48	0	0	No newer rows have arrived.	{}
5	table	public	pairs	t	public.pairs	weir	SELECT `earlier`, `later` FROM (\nSELECT a.id AS earlier, b.id AS later\nFROM (SELECT * FROM TUMBLE(TABLE `weir`.`public`.topic, DESCRIPTOR(ts), INTERVAL '1' MINUTE) WHERE k = 'k0') a\nLEFT JOIN (SELECT * FROM TUMBLE(TABLE `weir`.`public`.topic, DESCRIPTOR(ts), INTERVAL '1' MINUTE) WHERE k = 'k1') b\nON a.v = b.v AND a.id < b.id AND a.window_start = b.window_start AND a.window_end = b.window_end\n)	{"table.local-time-zone": "UTC"}	{}	1000	ROW<`earlier` BIGINT, `later` BIGINT> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":535,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`topic`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"BIGINT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"2000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '2' SECOND"}}]},"options":{"connector":"kafka","format":"csv","properties.bootstrap.servers":"${kafka}","topic":"saved_home"}}},"abilities":[{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"2000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, topic, watermark=[-(ts, 2000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, k, v, ts])"},{"id":536,"type":"stream-exec-window-table-function_1","configuration":{"table.local-time-zone":"UTC"},"windowing":{"strategy":"TimeAttribute","window":{"type":"TumblingWindow","size":"PT1M"},"timeAttributeType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"},"timeAttributeIndex":3,"isRowtime":true},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"BIGINT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}},{"name":"window_start","fieldType":"TIMESTAMP(3) NOT NULL"},{"name":"window_end","fieldType":"TIMESTAMP(3) NOT NULL"},{"name":"window_time","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","nullable":false,"precision":3,"kind":"ROWTIME"}}]},"description":"WindowTableFunction(window=[TUMBLE(time_col=[ts], size=[1 min])])"},{"id":537,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"BIGINT"},{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"INPUT_REF","inputIndex":4,"type":"TIMESTAMP(3) NOT NULL"},{"kind":"INPUT_REF","inputIndex":5,"type":"TIMESTAMP(3) NOT NULL"}],"condition":{"kind":"CALL","syntax":"BINARY","internalName":"$=$1","operands":[{"kind":"INPUT_REF","inputIndex":1,"type":"VARCHAR(2147483647)"},{"kind":"LITERAL","value":"k0","type":"VARCHAR(2147483647) NOT NULL"}],"type":"BOOLEAN"},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` BIGINT, `v` INT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"Calc(select=[id, v, window_start, window_end], where=[(k = 'k0')])"},{"id":538,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[1]},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` BIGINT, `v` INT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"Exchange(distribution=[hash[v]])"},{"id":539,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"BIGINT"},{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"INPUT_REF","inputIndex":4,"type":"TIMESTAMP(3) NOT NULL"},{"kind":"INPUT_REF","inputIndex":5,"type":"TIMESTAMP(3) NOT NULL"}],"condition":{"kind":"CALL","syntax":"BINARY","internalName":"$=$1","operands":[{"kind":"INPUT_REF","inputIndex":1,"type":"VARCHAR(2147483647)"},{"kind":"LITERAL","value":"k1","type":"VARCHAR(2147483647) NOT NULL"}],"type":"BOOLEAN"},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` BIGINT, `v` INT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"Calc(select=[id, v, window_start, window_end], where=[(k = 'k1')])"},{"id":540,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[1]},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` BIGINT, `v` INT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"Exchange(distribution=[hash[v]])"},{"id":541,"type":"stream-exec-window-join_1","configuration":{"table.local-time-zone":"UTC"},"joinSpec":{"joinType":"LEFT","leftKeys":[1],"rightKeys":[1],"filterNulls":[true],"nonEquiCondition":{"kind":"CALL","syntax":"BINARY","internalName":"$<$1","operands":[{"kind":"INPUT_REF","inputIndex":0,"type":"BIGINT"},{"kind":"INPUT_REF","inputIndex":4,"type":"BIGINT"}],"type":"BOOLEAN"}},"leftWindowing":{"strategy":"WindowAttached","window":{"type":"TumblingWindow","size":"PT1M"},"timeAttributeType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"},"windowStart":2,"windowEnd":3,"isRowtime":true},"rightWindowing":{"strategy":"WindowAttached","window":{"type":"TumblingWindow","size":"PT1M"},"timeAttributeType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"},"windowStart":2,"windowEnd":3,"isRowtime":true},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0},{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` BIGINT, `v` INT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL, `id0` BIGINT, `v0` INT, `window_start0` TIMESTAMP(3), `window_end0` TIMESTAMP(3)>","description":"WindowJoin(leftWindow=[TUMBLE(win_start=[window_start], win_end=[window_end], size=[1 min])], rightWindow=[TUMBLE(win_start=[window_start], win_end=[window_end], size=[1 min])], joinType=[LeftOuterJoin], where=[((v = v0) AND (id < id0))], select=[id, v, window_start, window_end, id0, v0, window_start0, window_end0])"},{"id":542,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"BIGINT"},{"kind":"INPUT_REF","inputIndex":4,"type":"BIGINT"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`earlier` BIGINT, `later` BIGINT>","description":"Calc(select=[id AS earlier, id0 AS later])"}],"edges":[{"source":535,"target":536,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":536,"target":537,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":537,"target":538,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":536,"target":539,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":539,"target":540,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":538,"target":541,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":540,"target":541,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":541,"target":542,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	\N	\N	\N	60000	f	0	2027-01-04 01:08:10.839314+00	\N	\N	running	\N	1e19cfbc286259430c3becbb6eecd497	1	2	2027-01-04 01:08:11.913732+00	1.031	1	2024-03-02 00:00:12.521	2024-03-02 00:00:12.521	\N	0	500	0	7	5	2	0	0	No newer rows have arrived.	{}
\.
COPY weir.schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
0	\N	<< Flyway Schema Creation >>	SCHEMA	"weir"	\N	weir	2027-01-04 14:53:08.496937	0	t
1	1	catalog	SQL	V1__catalog.sql	-1978455374	weir	2027-01-04 14:53:08.498929	8	t
2	2	jobs	SQL	V2__jobs.sql	654021008	weir	2027-01-04 14:53:08.512688	19	t
3	3	stored streams	SQL	V3__stored_streams.sql	-1532298162	weir	2027-01-04 14:53:08.5397	6	t
4	4	timing	SQL	V4__timing.sql	-2081167553	weir	2027-01-04 14:53:08.555981	5	t
5	5	wait for jobs	SQL	V5__wait_for_jobs.sql	-1789449385	weir	2027-01-04 14:53:08.564473	1	t
\.
COPY weir.stored_streams (relation, counter, retention, deleted_through) FROM stdin;
public.stored	public.weir_stream_1_rows	\N	0
\.
COPY weir.stream_readers (job_id, relation, source, already_there, registered) FROM stdin;
1	public.stored	stored	745:745:	2027-01-04 01:08:09.06161+00
\.
SELECT pg_catalog.setval('public.weir_stream_1_rows', 500, true);
SELECT pg_catalog.setval('weir.job_late_rows_id_seq', 89, true);
SELECT pg_catalog.setval('weir.job_rejected_rows_id_seq', 25, true);
SELECT pg_catalog.setval('weir.jobs_id_seq', 5, true);
SELECT pg_catalog.setval('weir.stored_stream_ids', 1, true);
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
CREATE UNIQUE INDEX hopping_key ON public.hopping USING btree (window_start, k) NULLS NOT DISTINCT;
CREATE UNIQUE INDEX sessions_key ON public.sessions USING btree (window_start, k) NULLS NOT DISTINCT;
CREATE UNIQUE INDEX tumbling_key ON public.tumbling USING btree (window_start, k) NULLS NOT DISTINCT;
CREATE INDEX weir_stream_1_index ON public.stored USING brin (weir_xid, weir_time) WITH (pages_per_range='32');
CREATE UNIQUE INDEX jobs_by_name ON weir.jobs USING btree (schema_name, table_name) WHERE (published AND (kind <> 'query'::text));
CREATE INDEX schema_history_s_idx ON weir.schema_history USING btree (success);
CREATE TRIGGER weir_delete AFTER DELETE ON public.stored REFERENCING OLD TABLE AS removed FOR EACH STATEMENT EXECUTE FUNCTION weir.guard_stream_removal();
CREATE TRIGGER weir_truncate BEFORE TRUNCATE ON public.stored FOR EACH STATEMENT EXECUTE FUNCTION weir.guard_stream_removal();
CREATE TRIGGER weir_update BEFORE UPDATE ON public.stored FOR EACH STATEMENT EXECUTE FUNCTION weir.refuse_stream_update();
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
GRANT USAGE ON SEQUENCE public.weir_stream_1_rows TO PUBLIC;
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
