-- Whether a view or a policy, or one beneath it, or a function that they reach, mentions session_user. In PostgreSQL's
-- stored trees that is the twelfth of the SQL value functions, or the function 746.
CREATE FUNCTION weir.asks_session_user(reader oid, relation oid) RETURNS boolean
    LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS
$$
BEGIN
    RETURN EXISTS (
        WITH RECURSIVE part (classid, objid, code) AS (
            SELECT 'pg_class'::regclass::oid, relation, '' COLLATE "C"
            UNION
            SELECT beneath.* FROM part, LATERAL (
                SELECT 'pg_rewrite'::regclass::oid, r.oid, ev_action::text FROM pg_rewrite r JOIN pg_class c ON c.oid = ev_class
                WHERE part.classid = 'pg_class'::regclass AND ev_class = part.objid AND relkind = 'v'
                UNION ALL
                SELECT 'pg_policy'::regclass, p.oid, polqual::text FROM pg_policy p JOIN pg_class c ON c.oid = polrelid
                WHERE part.classid = 'pg_class'::regclass AND polrelid = part.objid AND relrowsecurity AND polcmd IN ('r', '*')
                  AND (polrelid <> relation OR EXISTS (
                      SELECT FROM unnest(polroles) role WHERE role = 0 OR pg_has_role(reader, nullif(role, 0), 'USAGE')))
                UNION ALL
                SELECT refclassid, refobjid, (SELECT concat(prosrc, prosqlbody) FROM pg_proc
                                              WHERE refclassid = 'pg_proc'::regclass AND oid = refobjid)
                FROM pg_depend d
                WHERE (d.classid, d.objid) = (part.classid, part.objid) AND part.classid <> 'pg_class'::regclass
                  AND refclassid IN ('pg_class'::regclass, 'pg_proc'::regclass)
                UNION ALL
                -- PostgreSQL records nothing of what a function's text uses, so each of its words is taken for a name.
                SELECT named.* FROM regexp_split_to_table(part.code || ' ' || lower(part.code), '[^\w$]+') word, LATERAL (
                    SELECT 'pg_proc'::regclass::oid, oid, concat(prosrc, prosqlbody) FROM pg_proc
                    WHERE proname = word::name AND pronamespace <> 'pg_catalog'::regnamespace
                    UNION ALL
                    SELECT 'pg_class'::regclass, oid, '' FROM pg_class
                    WHERE relname = word::name AND relnamespace <> 'pg_catalog'::regnamespace) named
                WHERE part.classid = 'pg_proc'::regclass) beneath)
        SELECT FROM part
        WHERE code LIKE '%SQLVALUEFUNCTION :op 12 %' OR code LIKE '%:funcid 746 %'
           OR (classid = 'pg_proc'::regclass AND code ~* '\msession_user\M'));
END
$$;

-- As before, but for the refusal of session_user, by which a policy would show the reader the rows of Weir's role.
CREATE OR REPLACE FUNCTION weir.begin_read(reader oid, qualified text, columns text[], OUT deputy text, OUT path text)
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    relation pg_class;
    locked   boolean;
    as_owner boolean := false;
    acting   oid;
    stranger regrole;
BEGIN
    -- This runs for every lookup, so it makes do with few queries.
    IF to_regrole(quote_ident(pg_get_userbyid(reader))) IS NULL OR NOT weir.can_act_for(reader) THEN
        PERFORM weir.join_role(reader);
    END IF;
    SELECT * INTO relation FROM pg_class WHERE oid = qualified::regclass;
    locked := relation.relkind IN ('r', 'p', 'v') AND has_table_privilege(relation.oid, 'SELECT');
    IF locked THEN
        EXECUTE format('LOCK ONLY %s IN ACCESS SHARE MODE', qualified);
        SELECT * INTO relation FROM pg_class WHERE oid = qualified::regclass;
    END IF;

    IF NOT has_schema_privilege(reader, relation.relnamespace, 'USAGE') THEN
        RAISE EXCEPTION 'permission denied for schema %', relation.relnamespace::regnamespace
            USING ERRCODE = 'insufficient_privilege';
    END IF;
    IF NOT has_table_privilege(reader, relation.oid, 'SELECT') THEN
        IF columns IS NULL OR NOT has_any_column_privilege(reader, relation.oid, 'SELECT')
            OR EXISTS (SELECT FROM unnest(columns) name WHERE NOT has_column_privilege(reader, relation.oid, name, 'SELECT'))
        THEN
            RAISE EXCEPTION 'permission denied for table %', relation.relname USING ERRCODE = 'insufficient_privilege';
        END IF;
    END IF;

    path := 'pg_catalog, pg_temp';
    IF relation.relkind IN ('v', 'f') OR (relation.relrowsecurity AND weir.has_policies_for(reader, relation)) THEN
        IF pg_get_userbyid(reader) <> session_user AND weir.asks_session_user(reader, relation.oid) THEN
            RAISE EXCEPTION 'what % shows depends on session_user, which in a Flink query is Weir''s role', relation.relname
                USING ERRCODE = 'insufficient_privilege', HINT = 'Write current_user in its policies, views and functions.';
        END IF;
        -- The functions that they call may leave names unqualified. A stream's passes are Weir's own SQL.
        path := CASE WHEN columns IS NULL THEN path ELSE '"$user", public, pg_temp' END;
    ELSE
        as_owner := (locked OR relation.relkind = 'm')
            AND weir.can_act_for(relation.relowner)
            AND has_schema_privilege(relation.relowner, relation.relnamespace, 'USAGE')
            AND has_table_privilege(relation.relowner, relation.oid, 'SELECT')
            AND NOT (relation.relforcerowsecurity AND weir.has_policies_for(relation.relowner, relation))
            AND weir.stranger_to(relation.relowner, relation, locked) IS NULL;
    END IF;
    acting := CASE WHEN as_owner THEN relation.relowner ELSE reader END;

    IF NOT weir.has_weirs_privileges(acting) THEN
        deputy := weir.deputy_for(acting);
        PERFORM set_config('transaction_read_only', 'on', true);
        RETURN;
    END IF;
    stranger := CASE WHEN NOT as_owner THEN weir.stranger_to(acting, relation, locked) END;
    IF stranger IS NOT NULL THEN
        RAISE EXCEPTION 'reading % as % would let % run code with Weir''s privileges', relation.relname, reader::regrole, stranger
            USING ERRCODE = 'insufficient_privilege',
                  HINT = format('Run the statement as an ordinary role, or have a member of weir_admin own what %s owns there.', stranger);
    END IF;
    IF pg_get_userbyid(reader) <> current_user THEN
        PERFORM set_config('role', pg_get_userbyid(reader), true);
    END IF;
END
$$;

-- The version of PostgreSQL in whose spelling the job's settings hold the queries of its views.
ALTER TABLE weir.jobs ADD views_spelled_by text NOT NULL DEFAULT current_setting('server_version_num');

-- A view that has been replaced since a job translated it, or NULL. Only a superuser's event trigger can prevent that.
CREATE FUNCTION weir.replaced_view(job bigint) RETURNS text
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    version text := current_setting('server_version_num');
    changed jsonb;
BEGIN
    SELECT jsonb_object_agg(key, weir.view_query(c.oid)) FILTER (WHERE value <> weir.view_query(c.oid)) INTO changed
    FROM weir.jobs j CROSS JOIN jsonb_each_text(j.settings)
    JOIN pg_namespace n ON starts_with(key, 'weir.view.' || nspname || '.')
    JOIN pg_class c ON (relnamespace, relname) = (n.oid, substr(key, length('weir.view.' || nspname) + 2)::name)
    WHERE j.id = job AND relkind = 'v' AND NOT EXISTS (SELECT FROM pg_event_trigger WHERE evtname = 'weir_replace_view');

    -- Another version may spell the same query another way.
    UPDATE weir.jobs SET settings = settings || coalesce(changed, '{}'), views_spelled_by = version
    WHERE id = job AND views_spelled_by <> version;
    RETURN (SELECT regexp_replace(min(key), '^weir\.view\.(public\.)?', '') FROM jsonb_object_keys(changed) key WHERE NOT FOUND);
END
$$;

REVOKE EXECUTE ON FUNCTION weir.replaced_view FROM PUBLIC;
