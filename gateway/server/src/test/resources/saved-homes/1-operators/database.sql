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
CREATE TABLE public.counted (
    k text,
    window_index bigint,
    id integer[]
);
ALTER TABLE public.counted OWNER TO weir;
CREATE VIEW public.evens AS
 SELECT NULL::integer AS id,
    NULL::text AS k,
    NULL::integer AS v,
    NULL::timestamp(3) without time zone AS ts
  WHERE weir.only_flink_reads('evens'::text);
ALTER TABLE public.evens OWNER TO weir;
CREATE TABLE public.events (
    id integer,
    k text,
    v integer,
    ts timestamp without time zone
);
ALTER TABLE public.events OWNER TO weir;
CREATE TABLE public.listed (
    window_start timestamp(3) without time zone,
    k text,
    ids text,
    kinds bigint,
    latest integer[]
);
ALTER TABLE public.listed OWNER TO weir;
CREATE TABLE public.nearby (
    even integer,
    odd integer
);
ALTER TABLE public.nearby OWNER TO weir;
CREATE VIEW public.odds AS
 SELECT NULL::integer AS id,
    NULL::text AS k,
    NULL::integer AS v,
    NULL::timestamp(3) without time zone AS ts
  WHERE weir.only_flink_reads('odds'::text);
ALTER TABLE public.odds OWNER TO weir;
CREATE TABLE public.once (
    id integer
);
ALTER TABLE public.once OWNER TO weir;
CREATE TABLE public.paired (
    even integer,
    odd integer
);
ALTER TABLE public.paired OWNER TO weir;
CREATE TABLE public.summed (
    id integer,
    total integer,
    totals integer,
    kinds bigint,
    median double precision,
    latest integer[]
);
ALTER TABLE public.summed OWNER TO weir;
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
COPY public.counted (k, window_index, id) FROM stdin;
k0	0	{0,6,12,18}
k2	0	{2,8,14,20}
k1	0	{4,10,16,22}
k0	1	{12,18,24,30}
k2	1	{14,20,26,32}
k1	1	{16,22,28,34}
k0	2	{24,30,36,42}
\.
COPY public.events (id, k, v, ts) FROM stdin;
0	k0	0	2026-03-02 00:00:00
1	k1	1	2026-03-02 00:00:01
2	k2	4	2026-03-02 00:00:02
3	k0	9	2026-03-02 00:00:03
4	k1	5	2026-03-02 00:00:04
5	k2	3	2026-03-02 00:00:05
6	k0	3	2026-03-02 00:00:06
7	k1	5	2026-03-02 00:00:07
8	k2	9	2026-03-02 00:00:08
9	k0	4	2026-03-02 00:00:09
10	k1	1	2026-03-02 00:00:10
11	k2	0	2026-03-02 00:00:11
12	k0	1	2026-03-02 00:00:12
13	k1	4	2026-03-02 00:00:13
14	k2	9	2026-03-02 00:00:14
15	k0	5	2026-03-02 00:00:15
16	k1	3	2026-03-02 00:00:16
17	k2	3	2026-03-02 00:00:17
18	k0	5	2026-03-02 00:00:18
19	k1	9	2026-03-02 00:00:19
20	k2	4	2026-03-02 00:00:20
21	k0	1	2026-03-02 00:00:21
22	k1	0	2026-03-02 00:00:22
23	k2	1	2026-03-02 00:00:23
24	k0	4	2026-03-02 00:00:24
25	k1	9	2026-03-02 00:00:25
26	k2	5	2026-03-02 00:00:26
27	k0	3	2026-03-02 00:00:27
28	k1	3	2026-03-02 00:00:28
29	k2	5	2026-03-02 00:00:29
30	k0	9	2026-03-02 00:00:30
31	k1	4	2026-03-02 00:00:31
32	k2	1	2026-03-02 00:00:32
33	k0	0	2026-03-02 00:00:33
34	k1	1	2026-03-02 00:00:34
35	k2	4	2026-03-02 00:00:35
36	k0	9	2026-03-02 00:00:36
37	k1	5	2026-03-02 00:00:37
38	k2	3	2026-03-02 00:00:38
39	k0	3	2026-03-02 00:00:39
40	k1	5	2026-03-02 00:00:40
41	k2	9	2026-03-02 00:00:41
42	k0	4	2026-03-02 00:00:42
43	k1	1	2026-03-02 00:00:43
44	k2	0	2026-03-02 00:00:44
45	k0	1	2026-03-02 00:00:45
46	k1	4	2026-03-02 00:00:46
47	k2	9	2026-03-02 00:00:47
48	k0	5	2026-03-02 00:00:48
49	k1	3	2026-03-02 00:00:49
50	k2	3	2026-03-02 00:00:50
51	k0	5	2026-03-02 00:00:51
52	k1	9	2026-03-02 00:00:52
53	k2	4	2026-03-02 00:00:53
54	k0	1	2026-03-02 00:00:54
55	k1	0	2026-03-02 00:00:55
56	k2	1	2026-03-02 00:00:56
57	k0	4	2026-03-02 00:00:57
58	k1	9	2026-03-02 00:00:58
59	k2	5	2026-03-02 00:00:59
60	k0	3	2026-03-02 00:01:00
61	k1	3	2026-03-02 00:01:01
62	k2	5	2026-03-02 00:01:02
63	k0	9	2026-03-02 00:01:03
64	k1	4	2026-03-02 00:01:04
65	k2	1	2026-03-02 00:01:05
66	k0	0	2026-03-02 00:01:06
67	k1	1	2026-03-02 00:01:07
68	k2	4	2026-03-02 00:01:08
69	k0	9	2026-03-02 00:01:09
70	k1	5	2026-03-02 00:01:10
71	k2	3	2026-03-02 00:01:11
72	k0	3	2026-03-02 00:01:12
73	k1	5	2026-03-02 00:01:13
74	k2	9	2026-03-02 00:01:14
75	k0	4	2026-03-02 00:01:15
76	k1	1	2026-03-02 00:01:16
77	k2	0	2026-03-02 00:01:17
78	k0	1	2026-03-02 00:01:18
79	k1	4	2026-03-02 00:01:19
80	k2	9	2026-03-02 00:01:20
81	k0	5	2026-03-02 00:01:21
82	k1	3	2026-03-02 00:01:22
83	k2	3	2026-03-02 00:01:23
84	k0	5	2026-03-02 00:01:24
85	k1	9	2026-03-02 00:01:25
86	k2	4	2026-03-02 00:01:26
87	k0	1	2026-03-02 00:01:27
88	k1	0	2026-03-02 00:01:28
89	k2	1	2026-03-02 00:01:29
90	k0	4	2026-03-02 00:01:30
91	k1	9	2026-03-02 00:01:31
92	k2	5	2026-03-02 00:01:32
93	k0	3	2026-03-02 00:01:33
94	k1	3	2026-03-02 00:01:34
95	k2	5	2026-03-02 00:01:35
96	k0	9	2026-03-02 00:01:36
97	k1	4	2026-03-02 00:01:37
98	k2	1	2026-03-02 00:01:38
99	k0	0	2026-03-02 00:01:39
\.
COPY public.listed (window_start, k, ids, kinds, latest) FROM stdin;
2026-03-01 23:59:40	k0	0,6	2	{0,3}
2026-03-01 23:59:50	k0	0,6,12,18	4	{1,5}
2026-03-02 00:00:00	k0	0,6,12,18,24	5	{5,4}
2026-03-02 00:00:10	k0	12,18,24,30,36	4	{9,9}
2026-03-01 23:59:40	k1	4	1	{5}
2026-03-01 23:59:40	k2	2,8	2	{4,9}
2026-03-01 23:59:50	k1	4,10,16	3	{1,3}
2026-03-01 23:59:50	k2	2,8,14	2	{9,9}
2026-03-02 00:00:00	k1	4,10,16,22,28	4	{0,3}
2026-03-02 00:00:00	k2	2,8,14,20,26	3	{4,5}
2026-03-02 00:00:10	k1	10,16,22,28,34	3	{3,1}
2026-03-02 00:00:10	k2	14,20,26,32,38	5	{1,3}
\.
COPY public.nearby (even, odd) FROM stdin;
0	3
0	9
6	9
0	15
6	15
12	15
12	27
\N	21
\N	33
\N	39
18	\N
24	\N
10	13
4	19
10	19
16	19
10	25
16	25
22	25
20	29
16	31
22	31
28	31
32	35
22	37
28	37
34	37
26	41
32	41
38	41
32	47
38	47
44	47
34	49
\N	1
\N	7
\N	5
\N	11
\N	17
\N	23
2	\N
8	\N
14	\N
\.
COPY public.once (id) FROM stdin;
0
2
4
24
26
28
\.
COPY public.paired (even, odd) FROM stdin;
0	11
22	11
2	13
2	9
20	13
20	9
24	13
24	9
12	1
10	1
12	21
10	21
12	23
10	23
4	29
4	15
4	7
18	29
18	15
18	7
26	29
26	15
26	7
14	3
8	3
28	5
16	5
6	5
28	17
16	17
6	17
14	19
8	19
14	25
8	25
28	27
16	27
6	27
\.
COPY public.summed (id, total, totals, kinds, median, latest) FROM stdin;
0	0	0	1	0	{0}
2	4	4	2	2	{0,4}
4	5	9	3	4	{4,5}
6	3	12	4	3.5	{5,3}
8	13	25	5	4	{3,9}
10	6	31	6	3.5	{9,1}
12	4	35	6	3	{1,1}
14	22	57	6	3.5	{1,9}
16	9	66	6	3	{9,3}
18	9	75	6	3.5	{3,5}
20	26	101	6	4	{5,4}
22	9	110	6	3.5	{4,0}
24	13	123	6	4	{0,4}
26	27	150	6	4	{4,5}
28	7	157	6	4	{5,3}
30	19	176	6	4	{3,9}
32	19	195	6	4	{9,1}
34	7	202	6	3.5	{1,1}
36	27	229	6	4	{1,9}
38	13	242	6	3.5	{9,3}
40	9	251	6	4	{3,5}
42	26	277	6	4	{5,4}
\.
COPY weir.definitions (relation, kind, definition) FROM stdin;
public.evens	CONNECTOR_TABLE	{"query": "", "schema": {"schema.0.name": "id", "schema.1.name": "k", "schema.2.name": "v", "schema.3.name": "ts", "schema.0.data-type": "INT", "schema.1.data-type": "VARCHAR(2147483647)", "schema.2.data-type": "INT", "schema.3.data-type": "TIMESTAMP(3)", "schema.watermark.0.rowtime": "ts", "schema.watermark.0.strategy.expr": "`ts` - INTERVAL '5' SECOND", "schema.watermark.0.strategy.data-type": "TIMESTAMP(3)"}, "options": {"path": "${folder}/evens", "format": "csv", "connector": "filesystem", "source.monitor-interval": "500 ms"}, "version": 1}
public.odds	CONNECTOR_TABLE	{"query": "", "schema": {"schema.0.name": "id", "schema.1.name": "k", "schema.2.name": "v", "schema.3.name": "ts", "schema.0.data-type": "INT", "schema.1.data-type": "VARCHAR(2147483647)", "schema.2.data-type": "INT", "schema.3.data-type": "TIMESTAMP(3)", "schema.watermark.0.rowtime": "ts", "schema.watermark.0.strategy.expr": "`ts` - INTERVAL '5' SECOND", "schema.watermark.0.strategy.data-type": "TIMESTAMP(3)"}, "options": {"path": "${folder}/odds", "format": "csv", "connector": "filesystem", "source.monitor-interval": "500 ms"}, "version": 1}
\.
COPY weir.functions (namespace, name, class_name, jars) FROM stdin;
\.
COPY weir.installation (id) FROM stdin;
bbff041b-cc37-412f-b7d4-460381f9c73a
\.
COPY weir.jars (sha256, content) FROM stdin;
\.
COPY weir.job_disorder (job_id, source, behind_ms, rows) FROM stdin;
1	evens	0	25
2	evens	0	25
3	evens	0	25
4	odds	0	25
4	evens	0	25
5	odds	0	25
5	evens	0	25
6	evens	0	25
\.
COPY weir.job_inputs (job_id, source, relation, delay_ms) FROM stdin;
1	evens	public.evens	5000
2	evens	public.evens	5000
3	evens	public.evens	5000
4	evens	public.evens	5000
4	odds	public.odds	5000
5	evens	public.evens	5000
5	odds	public.odds	5000
6	evens	public.evens	5000
\.
COPY weir.job_late_rows (job_id, id, source, event_time, watermark, data, reconciled_at) FROM stdin;
\.
COPY weir.job_partitions (job_id, source, partition, "position", watermark, idle, unread, last_row_at) FROM stdin;
1	evens	0	{"at":"{\\"files\\":[{\\"file\\":\\"${folder}/evens/1.csv\\",\\"ordinal\\":1,\\"size\\":695,\\"modified\\":1799063027772,\\"head\\":2177423634,\\"rows\\":25,\\"done\\":true}],\\"forgottenThrough\\":0}","rows":25,"trail":[{"ordinal":1,"since":1772409648000,"time":1772409648000}]}	2026-03-02 00:00:43	f	0	2027-01-04 11:43:56.896+00
2	evens	0	{"at":"{\\"files\\":[{\\"file\\":\\"${folder}/evens/1.csv\\",\\"ordinal\\":1,\\"size\\":695,\\"modified\\":1799063027772,\\"head\\":2177423634,\\"rows\\":25,\\"done\\":true}],\\"forgottenThrough\\":0}","rows":25,"trail":[{"ordinal":1,"since":1772409648000,"time":1772409648000}]}	2026-03-02 00:00:43	f	0	2027-01-04 11:43:58.693+00
3	evens	0	{"at":"{\\"files\\":[{\\"file\\":\\"${folder}/evens/1.csv\\",\\"ordinal\\":1,\\"size\\":695,\\"modified\\":1799063027772,\\"head\\":2177423634,\\"rows\\":25,\\"done\\":true}],\\"forgottenThrough\\":0}","rows":25,"trail":[{"ordinal":1,"since":1772409648000,"time":1772409648000}]}	2026-03-02 00:00:43	f	0	2027-01-04 11:43:59.762+00
4	evens	0	{"at":"{\\"files\\":[{\\"file\\":\\"${folder}/evens/1.csv\\",\\"ordinal\\":1,\\"size\\":695,\\"modified\\":1799063027772,\\"head\\":2177423634,\\"rows\\":25,\\"done\\":true}],\\"forgottenThrough\\":0}","rows":25,"trail":[{"ordinal":1,"since":1772409648000,"time":1772409648000}]}	2026-03-02 00:00:43	f	0	2027-01-04 11:44:00.338+00
4	odds	0	{"at":"{\\"files\\":[{\\"file\\":\\"${folder}/odds/1.csv\\",\\"ordinal\\":1,\\"size\\":695,\\"modified\\":1799063027772,\\"head\\":1428153108,\\"rows\\":25,\\"done\\":true}],\\"forgottenThrough\\":0}","rows":25,"trail":[{"ordinal":1,"since":1772409649000,"time":1772409649000}]}	2026-03-02 00:00:44	f	0	2027-01-04 11:44:00.339+00
5	evens	0	{"at":"{\\"files\\":[{\\"file\\":\\"${folder}/evens/1.csv\\",\\"ordinal\\":1,\\"size\\":695,\\"modified\\":1799063027772,\\"head\\":2177423634,\\"rows\\":25,\\"done\\":true}],\\"forgottenThrough\\":0}","rows":25,"trail":[{"ordinal":1,"since":1772409648000,"time":1772409648000}]}	2026-03-02 00:00:43	f	0	2027-01-04 11:44:00.838+00
5	odds	0	{"at":"{\\"files\\":[{\\"file\\":\\"${folder}/odds/1.csv\\",\\"ordinal\\":1,\\"size\\":695,\\"modified\\":1799063027772,\\"head\\":1428153108,\\"rows\\":25,\\"done\\":true}],\\"forgottenThrough\\":0}","rows":25,"trail":[{"ordinal":1,"since":1772409649000,"time":1772409649000}]}	2026-03-02 00:00:44	f	0	2027-01-04 11:44:00.839+00
6	evens	0	{"at":"{\\"files\\":[{\\"file\\":\\"${folder}/evens/1.csv\\",\\"ordinal\\":1,\\"size\\":695,\\"modified\\":1799063027772,\\"head\\":2177423634,\\"rows\\":25,\\"done\\":true}],\\"forgottenThrough\\":0}","rows":25,"trail":[{"ordinal":1,"since":1772409648000,"time":1772409648000}]}	2026-03-02 00:00:43	f	0	2027-01-04 11:44:01.494+00
\.
COPY weir.job_rejected_rows (job_id, id, source, "position", raw, reason, rejected_at) FROM stdin;
\.
COPY weir.job_signals (job_id, request, advance_to, reached) FROM stdin;
1	1	\N	1
2	1	\N	1
3	1	\N	1
4	1	\N	1
5	1	\N	1
6	1	\N	1
\.
COPY weir.jobs (id, kind, schema_name, table_name, published, result, owner, sql, settings, options, freshness_ms, columns, live, time_kind, stored_plan, key_columns, window_start_column, window_end_column, window_size_ms, sessions, lateness_ms, created_at, reconciled_at, reconcile_error, state, error, flink_job, run, committed_batch, committed_at, commit_ms, served_request, watermark, final_through, lost_through, rows_so_far, rows_in, rows_corrected, rows_too_late, rows_rejected, rows_written, state_bytes, checkpoint_bytes, waiting_for, notices) FROM stdin;
3	table	public	once	t	public.once	weir	SELECT id FROM DEDUPLICATE(TABLE `weir`.`public`.evens PARTITION BY k, INTERVAL '20' SECOND, DESCRIPTOR(ts))	{"table.local-time-zone": "UTC"}	{}	1000	ROW<`id` INT> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":33,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`evens`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"INT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '5' SECOND"}}]},"options":{"connector":"filesystem","format":"csv","path":"${folder}/evens","source.monitor-interval":"500 ms"}}},"abilities":[{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, evens, watermark=[-(ts, 5000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, k, v, ts])"},{"id":34,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[1]},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Exchange(distribution=[hash[k]])"},{"id":35,"type":"stream-exec-process-table-function_1","inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"id","fieldType":"INT"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":"TIMESTAMP(3)"},{"name":"rowtime","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","nullable":false,"precision":3,"kind":"ROWTIME"}}]},"description":"ProcessTableFunction(invocation=[DEDUPLICATE(TABLE(#0) PARTITION BY($1), 20000:INTERVAL SECOND, DESCRIPTOR(_UTF-16LE'ts'), DEFAULT())], uid=[DEDUPLICATE], select=[k,id,v,ts,rowtime], rowType=[RecordType(VARCHAR(2147483647) k, INTEGER id, INTEGER v, TIMESTAMP(3) ts, TIMESTAMP(3) *ROWTIME* rowtime)])","uid":"DEDUPLICATE","functionCall":{"kind":"CALL","systemName":"DEDUPLICATE","operands":[{"kind":"TABLE_ARG_CALL","inputIndex":0,"partitionKeys":[1],"orderKeys":[],"type":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]}},{"kind":"LITERAL","value":"20000","type":"INTERVAL SECOND(6) NOT NULL"},{"kind":"CALL","internalName":"$DESCRIPTOR$1","operands":[{"kind":"LITERAL","value":"ts","type":"CHAR(2) NOT NULL"}],"type":"DESCRIPTOR NOT NULL"},{"kind":"CALL","syntax":"SPECIAL","internalName":"$DEFAULT$1","operands":[],"type":"VARCHAR(2147483647)"}],"type":{"type":"ROW","nullable":false,"fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"id","fieldType":"INT"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":"TIMESTAMP(3)"},{"name":"rowtime","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","nullable":false,"precision":3,"kind":"ROWTIME"}}]}},"inputChangelogModes":[["INSERT"]],"outputChangelogMode":["INSERT"]},{"id":36,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":1,"type":"INT"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` INT>","description":"Calc(select=[id])"}],"edges":[{"source":33,"target":34,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":34,"target":35,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":35,"target":36,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	\N	\N	\N	\N	f	0	2027-01-04 11:43:59.458481+00	\N	\N	running	\N	0d6ad57087589f9e1b4029f65a527ea2	1	2	2027-01-04 11:44:02.107402+00	1.175	1	2026-03-02 00:00:43	2026-03-02 00:00:43	\N	0	25	0	0	0	6	0	63696	No newer rows have arrived.	{}
1	table	public	summed	t	public.summed	weir	SELECT `id`, `total`, `totals`, `kinds`, `median`, `latest` FROM (\nSELECT id, total, SUM(total) OVER w AS totals, APPROX_DISTINCT(v) OVER w AS kinds,\n       APPROX_PERCENTILE(v, 0.5) OVER w AS median, LAST_N(v, 2, ts) OVER w AS latest\nFROM (SELECT *, SUM(v) OVER (PARTITION BY k ORDER BY ts RANGE INTERVAL '20' SECOND PRECEDING) AS total FROM `weir`.`public`.evens)\nWINDOW w AS (ORDER BY ts ROWS UNBOUNDED PRECEDING)\n)	{"table.local-time-zone": "UTC"}	{}	1000	ROW<`id` INT, `total` INT, `totals` INT, `kinds` BIGINT NOT NULL, `median` DOUBLE, `latest` ARRAY<INT>> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":7,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`evens`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"INT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '5' SECOND"}}]},"options":{"connector":"filesystem","format":"csv","path":"${folder}/evens","source.monitor-interval":"500 ms"}}},"abilities":[{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, evens, watermark=[-(ts, 5000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, k, v, ts])"},{"id":8,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[1]},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Exchange(distribution=[hash[k]])"},{"id":9,"type":"stream-exec-over-aggregate_1","overSpec":{"partition":{"fields":[1]},"groups":[{"orderBy":{"fields":[{"index":3,"isAscending":true,"nullIsLast":false}]},"isRows":false,"lowerBound":{"kind":"BOUNDED_WINDOW","isPreceding":true,"offset":{"kind":"INPUT_REF","inputIndex":4,"type":"INTERVAL SECOND(6) NOT NULL"}},"upperBound":{"kind":"CURRENT_ROW"},"aggCalls":[{"name":"w0$o0","syntax":"FUNCTION_STAR","internalName":"$COUNT$1","argList":[2],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"BIGINT NOT NULL"},{"name":"w0$o1","internalName":"$$SUM0$1","argList":[2],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"INT NOT NULL"}]}],"constants":[{"kind":"LITERAL","value":"20000","type":"INTERVAL SECOND(6) NOT NULL"}],"originalInputFields":4},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}},{"name":"w0$o0","fieldType":"BIGINT NOT NULL"},{"name":"w0$o1","fieldType":"INT NOT NULL"}]},"description":"OverAggregate(partitionBy=[k], orderBy=[ts ASC], window=[ RANGE BETWEEN 20000 PRECEDING AND CURRENT ROW], select=[id, k, v, ts, COUNT(v) AS w0$o0, $SUM0(v) AS w0$o1])","unboundedOverVersion":2},{"id":10,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"INT"},{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"INPUT_REF","inputIndex":3,"type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}},{"kind":"CALL","syntax":"SPECIAL","internalName":"$CASE$1","operands":[{"kind":"CALL","syntax":"BINARY","internalName":"$>$1","operands":[{"kind":"INPUT_REF","inputIndex":4,"type":"BIGINT NOT NULL"},{"kind":"LITERAL","value":0,"type":"BIGINT NOT NULL"}],"type":"BOOLEAN NOT NULL"},{"kind":"INPUT_REF","inputIndex":5,"type":"INT NOT NULL"},{"kind":"LITERAL","value":null,"type":"INT"}],"type":"INT"},{"kind":"CALL","syntax":"SPECIAL","internalName":"$CAST$1","operands":[{"kind":"INPUT_REF","inputIndex":2,"type":"INT"}],"type":"DOUBLE"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}},{"name":"total","fieldType":"INT"},{"name":"$4","fieldType":"DOUBLE"}]},"description":"Calc(select=[id, v, ts, CASE((w0$o0 > 0), w0$o1, null:INTEGER) AS total, CAST(v AS DOUBLE) AS $4])"},{"id":11,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"SINGLETON"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}},{"name":"total","fieldType":"INT"},{"name":"$4","fieldType":"DOUBLE"}]},"description":"Exchange(distribution=[single])"},{"id":12,"type":"stream-exec-over-aggregate_1","overSpec":{"partition":{"fields":[]},"groups":[{"orderBy":{"fields":[{"index":2,"isAscending":true,"nullIsLast":false}]},"isRows":true,"lowerBound":{"kind":"UNBOUNDED_PRECEDING"},"upperBound":{"kind":"CURRENT_ROW"},"aggCalls":[{"name":"w0$o0","syntax":"FUNCTION_STAR","internalName":"$COUNT$1","argList":[3],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"BIGINT NOT NULL"},{"name":"w0$o1","internalName":"$$SUM0$1","argList":[3],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"INT NOT NULL"},{"name":"w0$o2","systemName":"APPROX_DISTINCT","argList":[1],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"BIGINT NOT NULL"},{"name":"w0$o3","systemName":"APPROX_PERCENTILE","argList":[4,5],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"DOUBLE"},{"name":"w0$o4","systemName":"LAST_N","argList":[1,6,2],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"ARRAY<INT>"}]}],"constants":[{"kind":"LITERAL","value":"0.5","type":"DECIMAL(2, 1) NOT NULL"},{"kind":"LITERAL","value":2,"type":"INT NOT NULL"}],"originalInputFields":5},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}},{"name":"total","fieldType":"INT"},{"name":"$4","fieldType":"DOUBLE"},{"name":"w0$o0","fieldType":"BIGINT NOT NULL"},{"name":"w0$o1","fieldType":"INT NOT NULL"},{"name":"w0$o2","fieldType":"BIGINT NOT NULL"},{"name":"w0$o3","fieldType":"DOUBLE"},{"name":"w0$o4","fieldType":"ARRAY<INT>"}]},"description":"OverAggregate(orderBy=[ts ASC], window=[ ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW], select=[id, v, ts, total, $4, COUNT(total) AS w0$o0, $SUM0(total) AS w0$o1, APPROX_DISTINCT(v) AS w0$o2, APPROX_PERCENTILE($4, 0.5:DECIMAL(2, 1)) AS w0$o3, LAST_N(v, 2, ts) AS w0$o4])","unboundedOverVersion":2},{"id":13,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"INT"},{"kind":"INPUT_REF","inputIndex":3,"type":"INT"},{"kind":"CALL","syntax":"SPECIAL","internalName":"$CASE$1","operands":[{"kind":"CALL","syntax":"BINARY","internalName":"$>$1","operands":[{"kind":"INPUT_REF","inputIndex":5,"type":"BIGINT NOT NULL"},{"kind":"LITERAL","value":0,"type":"BIGINT NOT NULL"}],"type":"BOOLEAN NOT NULL"},{"kind":"INPUT_REF","inputIndex":6,"type":"INT NOT NULL"},{"kind":"LITERAL","value":null,"type":"INT"}],"type":"INT"},{"kind":"INPUT_REF","inputIndex":7,"type":"BIGINT NOT NULL"},{"kind":"INPUT_REF","inputIndex":8,"type":"DOUBLE"},{"kind":"INPUT_REF","inputIndex":9,"type":"ARRAY<INT>"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` INT, `total` INT, `totals` INT, `kinds` BIGINT NOT NULL, `median` DOUBLE, `latest` ARRAY<INT>>","description":"Calc(select=[id, total, CASE((w0$o0 > 0), w0$o1, null:INTEGER) AS totals, w0$o2 AS kinds, w0$o3 AS median, w0$o4 AS latest])"}],"edges":[{"source":7,"target":8,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":8,"target":9,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":9,"target":10,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":10,"target":11,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":11,"target":12,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":12,"target":13,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	\N	\N	\N	\N	f	0	2027-01-04 11:43:55.638154+00	\N	\N	running	\N	724c01edf0fa2609e86ab4c2acb8c986	1	2	2027-01-04 11:44:01.719652+00	2.169	1	2026-03-02 00:00:43	2026-03-02 00:00:43	\N	0	25	0	0	0	22	0	103409	No newer rows have arrived.	{}
2	table	public	counted	t	public.counted	weir	SELECT k, window_index, id FROM COUNT_HOP(TABLE `weir`.`public`.evens PARTITION BY k, 2, 4, DESCRIPTOR(ts))	{"table.local-time-zone": "UTC"}	{}	1000	ROW<`k` VARCHAR(2147483647), `window_index` BIGINT NOT NULL, `id` ARRAY<INT>> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":24,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`evens`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"INT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '5' SECOND"}}]},"options":{"connector":"filesystem","format":"csv","path":"${folder}/evens","source.monitor-interval":"500 ms"}}},"abilities":[{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, evens, watermark=[-(ts, 5000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, k, v, ts])"},{"id":25,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[1]},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Exchange(distribution=[hash[k]])"},{"id":26,"type":"stream-exec-process-table-function_1","inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"window_index","fieldType":"BIGINT NOT NULL"},{"name":"window_rows","fieldType":"INT NOT NULL"},{"name":"id","fieldType":"ARRAY<INT>"},{"name":"v","fieldType":"ARRAY<INT>"},{"name":"ts","fieldType":"ARRAY<TIMESTAMP(3)>"},{"name":"rowtime","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","nullable":false,"precision":3,"kind":"ROWTIME"}}]},"description":"ProcessTableFunction(invocation=[COUNT_HOP(TABLE(#0) PARTITION BY($1), 2, 4, DESCRIPTOR(_UTF-16LE'ts'), DEFAULT())], uid=[COUNT_HOP], select=[k,window_index,window_rows,id,v,ts,rowtime], rowType=[RecordType(VARCHAR(2147483647) k, BIGINT window_index, INTEGER window_rows, INTEGER ARRAY id, INTEGER ARRAY v, TIMESTAMP(3) ARRAY ts, TIMESTAMP(3) *ROWTIME* rowtime)])","uid":"COUNT_HOP","functionCall":{"kind":"CALL","systemName":"COUNT_HOP","operands":[{"kind":"TABLE_ARG_CALL","inputIndex":0,"partitionKeys":[1],"orderKeys":[],"type":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]}},{"kind":"LITERAL","value":2,"type":"INT NOT NULL"},{"kind":"LITERAL","value":4,"type":"INT NOT NULL"},{"kind":"CALL","internalName":"$DESCRIPTOR$1","operands":[{"kind":"LITERAL","value":"ts","type":"CHAR(2) NOT NULL"}],"type":"DESCRIPTOR NOT NULL"},{"kind":"CALL","syntax":"SPECIAL","internalName":"$DEFAULT$1","operands":[],"type":"VARCHAR(2147483647)"}],"type":{"type":"ROW","nullable":false,"fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"window_index","fieldType":"BIGINT NOT NULL"},{"name":"window_rows","fieldType":"INT NOT NULL"},{"name":"id","fieldType":"ARRAY<INT>"},{"name":"v","fieldType":"ARRAY<INT>"},{"name":"ts","fieldType":"ARRAY<TIMESTAMP(3)>"},{"name":"rowtime","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","nullable":false,"precision":3,"kind":"ROWTIME"}}]}},"inputChangelogModes":[["INSERT"]],"outputChangelogMode":["INSERT"]},{"id":27,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"VARCHAR(2147483647)"},{"kind":"INPUT_REF","inputIndex":1,"type":"BIGINT NOT NULL"},{"kind":"INPUT_REF","inputIndex":3,"type":"ARRAY<INT>"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`k` VARCHAR(2147483647), `window_index` BIGINT NOT NULL, `id` ARRAY<INT>>","description":"Calc(select=[k, window_index, id])"}],"edges":[{"source":24,"target":25,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":25,"target":26,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":26,"target":27,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	\N	\N	\N	\N	f	0	2027-01-04 11:43:58.005959+00	\N	\N	running	\N	106725ddfe107fcd3c9a7cac363afd95	1	2	2027-01-04 11:44:01.956067+00	1.191	1	2026-03-02 00:00:43	2026-03-02 00:00:43	\N	0	25	0	0	0	7	0	77824	No newer rows have arrived.	{}
4	table	public	nearby	t	public.nearby	weir	SELECT e.id AS even, o.id AS odd\nFROM `weir`.`public`.evens e FULL JOIN `weir`.`public`.odds o ON e.k = o.k AND e.v < o.v AND o.ts BETWEEN e.ts AND e.ts + INTERVAL '15' SECOND	{"parallelism.default": "2", "table.local-time-zone": "UTC"}	{}	1000	ROW<`even` INT, `odd` INT> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":42,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`evens`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"INT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '5' SECOND"}}]},"options":{"connector":"filesystem","format":"csv","path":"${folder}/evens","source.monitor-interval":"500 ms"}}},"abilities":[{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, evens, watermark=[-(ts, 5000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, k, v, ts])"},{"id":43,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[1]},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Exchange(distribution=[hash[k]])"},{"id":44,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`odds`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"INT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '5' SECOND"}}]},"options":{"connector":"filesystem","format":"csv","path":"${folder}/odds","source.monitor-interval":"500 ms"}}},"abilities":[{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, odds, watermark=[-(ts, 5000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, k, v, ts])"},{"id":45,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[1]},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Exchange(distribution=[hash[k]])"},{"id":46,"type":"stream-exec-interval-join_1","intervalJoinSpec":{"joinSpec":{"joinType":"FULL","leftKeys":[1],"rightKeys":[1],"filterNulls":[true],"nonEquiCondition":{"kind":"CALL","syntax":"BINARY","internalName":"$<$1","operands":[{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"INPUT_REF","inputIndex":6,"type":"INT"}],"type":"BOOLEAN"}},"windowBounds":{"isEventTime":true,"leftLowerBound":-15000,"leftUpperBound":0,"leftTimeIndex":3,"rightTimeIndex":3}},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0},{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}},{"name":"id0","fieldType":"INT"},{"name":"k0","fieldType":"VARCHAR(2147483647)"},{"name":"v0","fieldType":"INT"},{"name":"ts0","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"IntervalJoin(joinType=[FullOuterJoin], windowBounds=[isRowTime=true, leftLowerBound=-15000, leftUpperBound=0, leftTimeIndex=3, rightTimeIndex=3], where=[((k = k0) AND (v < v0) AND (ts0 >= ts) AND (ts0 <= (ts + 15000:INTERVAL SECOND)))], select=[id, k, v, ts, id0, k0, v0, ts0])"},{"id":47,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"INT"},{"kind":"INPUT_REF","inputIndex":4,"type":"INT"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`even` INT, `odd` INT>","description":"Calc(select=[id AS even, id0 AS odd])"}],"edges":[{"source":42,"target":43,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":44,"target":45,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":43,"target":46,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":45,"target":46,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":46,"target":47,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	\N	\N	\N	\N	f	0	2027-01-04 11:44:00.170789+00	\N	\N	running	\N	7764b23ca215e7dee3ff3f5a6d129005	1	2	2027-01-04 11:44:02.316363+00	4.262	1	2026-03-02 00:00:28	2026-03-02 00:00:28	\N	0	50	0	0	0	43	0	114158	Time is held back by evens, silent since 2027-01-04 11:44:00, until it has a row or turns idle.	{}
5	table	public	paired	t	public.paired	weir	SELECT `even`, `odd` FROM (\nSELECT e.id AS even, o.id AS odd\nFROM (SELECT * FROM TUMBLE(TABLE `weir`.`public`.evens, DESCRIPTOR(ts), INTERVAL '30' SECOND)) e\nFULL JOIN (SELECT * FROM TUMBLE(TABLE `weir`.`public`.odds, DESCRIPTOR(ts), INTERVAL '30' SECOND)) o\nON e.v = o.v AND e.window_start = o.window_start AND e.window_end = o.window_end\n)	{"parallelism.default": "2", "table.local-time-zone": "UTC"}	{}	1000	ROW<`even` INT, `odd` INT> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":56,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`evens`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"INT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '5' SECOND"}}]},"options":{"connector":"filesystem","format":"csv","path":"${folder}/evens","source.monitor-interval":"500 ms"}}},"abilities":[{"type":"ProjectPushDown","projectedFields":[[0],[2],[3]],"producedType":"ROW<`id` INT, `v` INT, `ts` TIMESTAMP(3)> NOT NULL"},{"type":"ReadingMetadata","metadataKeys":[],"producedType":"ROW<`id` INT, `v` INT, `ts` TIMESTAMP(3)> NOT NULL"},{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":2,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":2,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"INT"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, evens, project=[id, v, ts], metadata=[], watermark=[-(ts, 5000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, v, ts])"},{"id":57,"type":"stream-exec-window-table-function_1","configuration":{"table.local-time-zone":"UTC"},"windowing":{"strategy":"TimeAttribute","window":{"type":"TumblingWindow","size":"PT30S"},"timeAttributeType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"},"timeAttributeIndex":2,"isRowtime":true},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}},{"name":"window_start","fieldType":"TIMESTAMP(3) NOT NULL"},{"name":"window_end","fieldType":"TIMESTAMP(3) NOT NULL"},{"name":"window_time","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","nullable":false,"precision":3,"kind":"ROWTIME"}}]},"description":"WindowTableFunction(window=[TUMBLE(time_col=[ts], size=[30 s])])"},{"id":58,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"INT"},{"kind":"INPUT_REF","inputIndex":1,"type":"INT"},{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3) NOT NULL"},{"kind":"INPUT_REF","inputIndex":4,"type":"TIMESTAMP(3) NOT NULL"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` INT, `v` INT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"Calc(select=[id, v, window_start, window_end])"},{"id":59,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[1]},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` INT, `v` INT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"Exchange(distribution=[hash[v]])"},{"id":60,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`odds`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"INT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '5' SECOND"}}]},"options":{"connector":"filesystem","format":"csv","path":"${folder}/odds","source.monitor-interval":"500 ms"}}},"abilities":[{"type":"ProjectPushDown","projectedFields":[[0],[2],[3]],"producedType":"ROW<`id` INT, `v` INT, `ts` TIMESTAMP(3)> NOT NULL"},{"type":"ReadingMetadata","metadataKeys":[],"producedType":"ROW<`id` INT, `v` INT, `ts` TIMESTAMP(3)> NOT NULL"},{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":2,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":2,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"INT"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, odds, project=[id, v, ts], metadata=[], watermark=[-(ts, 5000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, v, ts])"},{"id":61,"type":"stream-exec-window-table-function_1","configuration":{"table.local-time-zone":"UTC"},"windowing":{"strategy":"TimeAttribute","window":{"type":"TumblingWindow","size":"PT30S"},"timeAttributeType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"},"timeAttributeIndex":2,"isRowtime":true},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}},{"name":"window_start","fieldType":"TIMESTAMP(3) NOT NULL"},{"name":"window_end","fieldType":"TIMESTAMP(3) NOT NULL"},{"name":"window_time","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","nullable":false,"precision":3,"kind":"ROWTIME"}}]},"description":"WindowTableFunction(window=[TUMBLE(time_col=[ts], size=[30 s])])"},{"id":62,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"INT"},{"kind":"INPUT_REF","inputIndex":1,"type":"INT"},{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3) NOT NULL"},{"kind":"INPUT_REF","inputIndex":4,"type":"TIMESTAMP(3) NOT NULL"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` INT, `v` INT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"Calc(select=[id, v, window_start, window_end])"},{"id":63,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[1]},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` INT, `v` INT, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"Exchange(distribution=[hash[v]])"},{"id":64,"type":"stream-exec-window-join_1","configuration":{"table.local-time-zone":"UTC"},"joinSpec":{"joinType":"FULL","leftKeys":[1],"rightKeys":[1],"filterNulls":[true],"nonEquiCondition":null},"leftWindowing":{"strategy":"WindowAttached","window":{"type":"TumblingWindow","size":"PT30S"},"timeAttributeType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"},"windowStart":2,"windowEnd":3,"isRowtime":true},"rightWindowing":{"strategy":"WindowAttached","window":{"type":"TumblingWindow","size":"PT30S"},"timeAttributeType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"},"windowStart":2,"windowEnd":3,"isRowtime":true},"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0},{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`id` INT, `v` INT, `window_start` TIMESTAMP(3), `window_end` TIMESTAMP(3), `id0` INT, `v0` INT, `window_start0` TIMESTAMP(3), `window_end0` TIMESTAMP(3)>","description":"WindowJoin(leftWindow=[TUMBLE(win_start=[window_start], win_end=[window_end], size=[30 s])], rightWindow=[TUMBLE(win_start=[window_start], win_end=[window_end], size=[30 s])], joinType=[FullOuterJoin], where=[(v = v0)], select=[id, v, window_start, window_end, id0, v0, window_start0, window_end0])"},{"id":65,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":0,"type":"INT"},{"kind":"INPUT_REF","inputIndex":4,"type":"INT"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`even` INT, `odd` INT>","description":"Calc(select=[id AS even, id0 AS odd])"}],"edges":[{"source":56,"target":57,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":57,"target":58,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":58,"target":59,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":60,"target":61,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":61,"target":62,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":62,"target":63,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":59,"target":64,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":63,"target":64,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":64,"target":65,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	\N	\N	\N	\N	f	0	2027-01-04 11:44:00.677858+00	\N	\N	running	\N	1379e13116852fff277ac643fb1a5f44	1	2	2027-01-04 11:44:02.600917+00	1.668	1	2026-03-02 00:00:43	2026-03-02 00:00:43	\N	0	50	0	0	0	38	0	102429	Time is held back by evens, silent since 2027-01-04 11:44:00, until it has a row or turns idle.	{}
6	table	public	listed	t	public.listed	weir	SELECT window_start, k, LISTAGG(CAST(id AS STRING)) AS ids, COUNT(DISTINCT v) AS kinds, LAST_N(v, 2, ts) AS latest\nFROM HOP(TABLE `weir`.`public`.evens, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '30' SECOND)\nGROUP BY window_start, window_end, k	{"parallelism.default": "2", "table.local-time-zone": "UTC"}	{}	1000	ROW<`window_start` TIMESTAMP(3) NOT NULL, `k` VARCHAR(2147483647), `ids` VARCHAR(2147483647), `kinds` BIGINT NOT NULL, `latest` ARRAY<INT>> NOT NULL	t	ZONELESS	{"flinkVersion":"2.2","nodes":[{"id":79,"type":"stream-exec-table-source-scan_1","scanTableSource":{"table":{"identifier":"`weir`.`public`.`evens`","resolvedTable":{"schema":{"columns":[{"name":"id","dataType":"INT"},{"name":"k","dataType":"VARCHAR(2147483647)"},{"name":"v","dataType":"INT"},{"name":"ts","dataType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"watermarkSpecs":[{"rowtimeAttribute":"ts","expression":{"rexNode":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"serializableString":"`ts` - INTERVAL '5' SECOND"}}]},"options":{"connector":"filesystem","format":"csv","path":"${folder}/evens","source.monitor-interval":"500 ms"}}},"abilities":[{"type":"WatermarkPushDown","watermarkExpr":{"kind":"CALL","syntax":"SPECIAL","internalName":"$-$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},{"kind":"LITERAL","value":"5000","type":"INTERVAL SECOND(6) NOT NULL"}],"type":"TIMESTAMP(3)"},"rowtimeExpr":{"kind":"INPUT_REF","inputIndex":3,"type":"TIMESTAMP(3)"},"idleTimeoutMillis":-1,"producedType":{"type":"ROW","nullable":false,"fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"watermarkParams":{"emitStrategy":"ON_PERIODIC","alignGroupName":null,"alignMaxDrift":"PT0S","alignUpdateInterval":"PT1S","sourceIdleTimeout":-1}}]},"outputType":{"type":"ROW","fields":[{"name":"id","fieldType":"INT"},{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"ts","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"TableSourceScan(table=[[weir, public, evens, watermark=[-(ts, 5000:INTERVAL SECOND)], watermarkEmitStrategy=[on-periodic]]], fields=[id, k, v, ts])"},{"id":80,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":1,"type":"VARCHAR(2147483647)"},{"kind":"CALL","syntax":"SPECIAL","internalName":"$CAST$1","operands":[{"kind":"INPUT_REF","inputIndex":0,"type":"INT"}],"type":"VARCHAR(2147483647)"},{"kind":"INPUT_REF","inputIndex":2,"type":"INT"},{"kind":"LITERAL","value":2,"type":"INT NOT NULL"},{"kind":"CALL","syntax":"SPECIAL","internalName":"$CAST$1","operands":[{"kind":"INPUT_REF","inputIndex":3,"type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"type":"TIMESTAMP(3)"},{"kind":"INPUT_REF","inputIndex":3,"type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"$f3","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"$f5","fieldType":"INT NOT NULL"},{"name":"ts","fieldType":"TIMESTAMP(3)"},{"name":"ts_0","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Calc(select=[k, CAST(id AS VARCHAR(2147483647)) AS $f3, v, 2 AS $f5, CAST(ts AS TIMESTAMP(3)) AS ts, ts AS ts_0])"},{"id":81,"type":"stream-exec-exchange_1","inputProperties":[{"requiredDistribution":{"type":"HASH","keys":[0]},"damBehavior":"PIPELINED","priority":0}],"outputType":{"type":"ROW","fields":[{"name":"k","fieldType":"VARCHAR(2147483647)"},{"name":"$f3","fieldType":"VARCHAR(2147483647)"},{"name":"v","fieldType":"INT"},{"name":"$f5","fieldType":"INT NOT NULL"},{"name":"ts","fieldType":"TIMESTAMP(3)"},{"name":"ts_0","fieldType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}]},"description":"Exchange(distribution=[hash[k]])"},{"id":82,"type":"stream-exec-window-aggregate_1","configuration":{"table.local-time-zone":"UTC"},"grouping":[0],"aggCalls":[{"name":"ids","internalName":"$LISTAGG$1","argList":[1],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"VARCHAR(2147483647)"},{"name":"kinds","syntax":"FUNCTION_STAR","internalName":"$COUNT$1","argList":[2],"filterArg":-1,"distinct":true,"approximate":false,"ignoreNulls":false,"type":"BIGINT NOT NULL"},{"name":"latest","systemName":"LAST_N","argList":[2,3,4],"filterArg":-1,"distinct":false,"approximate":false,"ignoreNulls":false,"type":"ARRAY<INT>"}],"windowing":{"strategy":"TimeAttribute","window":{"type":"HoppingWindow","size":"PT30S","slide":"PT10S"},"timeAttributeType":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"},"timeAttributeIndex":5,"isRowtime":true},"namedWindowProperties":[{"name":"window_start","property":{"kind":"WindowStart","reference":{"name":"w$","type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}}},{"name":"window_end","property":{"kind":"WindowEnd","reference":{"name":"w$","type":{"type":"TIMESTAMP_WITHOUT_TIME_ZONE","precision":3,"kind":"ROWTIME"}}}}],"needRetraction":false,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`k` VARCHAR(2147483647), `ids` VARCHAR(2147483647), `kinds` BIGINT NOT NULL, `latest` ARRAY<INT>, `window_start` TIMESTAMP(3) NOT NULL, `window_end` TIMESTAMP(3) NOT NULL>","description":"WindowAggregate(groupBy=[k], window=[HOP(time_col=[ts_0], size=[30 s], slide=[10 s])], select=[k, LISTAGG($f3) AS ids, COUNT(DISTINCT v) AS kinds, LAST_N(v, $f5, ts) AS latest, start('w$) AS window_start, end('w$) AS window_end])"},{"id":83,"type":"stream-exec-calc_1","projection":[{"kind":"INPUT_REF","inputIndex":4,"type":"TIMESTAMP(3) NOT NULL"},{"kind":"INPUT_REF","inputIndex":0,"type":"VARCHAR(2147483647)"},{"kind":"INPUT_REF","inputIndex":1,"type":"VARCHAR(2147483647)"},{"kind":"INPUT_REF","inputIndex":2,"type":"BIGINT NOT NULL"},{"kind":"INPUT_REF","inputIndex":3,"type":"ARRAY<INT>"}],"condition":null,"inputProperties":[{"requiredDistribution":{"type":"UNKNOWN"},"damBehavior":"PIPELINED","priority":0}],"outputType":"ROW<`window_start` TIMESTAMP(3) NOT NULL, `k` VARCHAR(2147483647), `ids` VARCHAR(2147483647), `kinds` BIGINT NOT NULL, `latest` ARRAY<INT>>","description":"Calc(select=[window_start, k, ids, kinds, latest])"}],"edges":[{"source":79,"target":80,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":80,"target":81,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":81,"target":82,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"},{"source":82,"target":83,"shuffle":{"type":"FORWARD"},"shuffleMode":"PIPELINED"}]}	{window_start,k}	window_start	\N	30000	f	0	2027-01-04 11:44:01.20626+00	\N	\N	running	\N	17eb72d64100140c3c68a3f81628de2b	1	2	2027-01-04 11:44:02.823184+00	1.939	1	2026-03-02 00:00:43	2026-03-02 00:00:43	\N	0	25	0	0	0	12	30184	38182	The next window closes when the watermark reaches 2026-03-02 00:00:50, which takes a row at least the declared delay after that.	{}
\.
COPY weir.schema_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) FROM stdin;
0	\N	<< Flyway Schema Creation >>	SCHEMA	"weir"	\N	weir	2027-01-04 11:43:51.328604	0	t
1	1	catalog	SQL	V1__catalog.sql	-1978455374	weir	2027-01-04 11:43:51.39218	58	t
2	2	jobs	SQL	V2__jobs.sql	654021008	weir	2027-01-04 11:43:51.522828	109	t
3	3	stored streams	SQL	V3__stored_streams.sql	-1532298162	weir	2027-01-04 11:43:51.70434	58	t
4	4	timing	SQL	V4__timing.sql	-2081167553	weir	2027-01-04 11:43:51.943263	34	t
5	5	wait for jobs	SQL	V5__wait_for_jobs.sql	-1789449385	weir	2027-01-04 11:43:52.024555	30	t
\.
COPY weir.stored_streams (relation, counter, retention, deleted_through) FROM stdin;
\.
COPY weir.stream_readers (job_id, relation, source, already_there, registered) FROM stdin;
\.
SELECT pg_catalog.setval('weir.job_late_rows_id_seq', 1, false);
SELECT pg_catalog.setval('weir.job_rejected_rows_id_seq', 1, false);
SELECT pg_catalog.setval('weir.jobs_id_seq', 6, true);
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
CREATE UNIQUE INDEX listed_key ON public.listed USING btree (window_start, k) NULLS NOT DISTINCT;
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
