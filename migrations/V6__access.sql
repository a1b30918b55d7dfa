-- Code that a user attached to a relation (a trigger, a default, an index expression, a policy, a view) never runs
-- with Weir's privileges. SET ROLE can't ensure that, because code can undo it. Inside a SECURITY DEFINER function it
-- can't, so Weir acts for a role through such a function that the role owns: its deputy.
DROP FUNCTION weir.wait_for_jobs CASCADE;
DROP FUNCTION weir.read_as, weir.lock_for_reading, weir.check_readable, weir.untrusted_family;

-- No role may use this schema, so none can call its deputy or replace it.
CREATE SCHEMA weir_deputies;

-- Roles

CREATE FUNCTION weir.has_weirs_privileges(role oid) RETURNS boolean
    LANGUAGE sql STABLE RETURN pg_catalog.pg_has_role(role, current_user, 'MEMBER');

-- From PostgreSQL 16 on, a member may lack the right to SET ROLE.
CREATE FUNCTION weir.can_act_for(role oid) RETURNS boolean
    LANGUAGE sql STABLE
    RETURN pg_has_role(role, 'USAGE')
       AND pg_has_role(role, CASE WHEN current_setting('server_version_num')::integer < 160000 THEN 'MEMBER' ELSE 'SET' END);

-- From PostgreSQL 16 on, CREATEROLE administers the roles that it creates, but has to grant them to itself.
CREATE FUNCTION weir.join_role(role oid) RETURNS void
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    joining text;
BEGIN
    IF NOT EXISTS (SELECT FROM pg_roles WHERE oid = role) THEN
        RAISE EXCEPTION 'the role that owns the job no longer exists' USING ERRCODE = 'insufficient_privilege';
    END IF;
    IF weir.can_act_for(role) THEN
        RETURN;
    END IF;
    joining := format('GRANT %s TO %I', role::regrole, current_user)
        || CASE WHEN current_setting('server_version_num')::integer < 160000 THEN '' ELSE ' WITH INHERIT TRUE, SET TRUE' END;
    IF pg_has_role(role, 'MEMBER WITH ADMIN OPTION') THEN
        -- Two statements of one role must not both grant it.
        LOCK weir.installation IN EXCLUSIVE MODE;
        EXECUTE joining;
    END IF;
    IF NOT weir.can_act_for(role) THEN
        RAISE EXCEPTION 'Weir''s role % does not have the privileges of the role %', current_user, role::regrole
            USING ERRCODE = 'insufficient_privilege',
                  HINT = CASE WHEN weir.has_weirs_privileges(role) THEN 'Connect as an ordinary role.'
                              ELSE format('Have an administrator run: %s', joining) END;
    END IF;
END
$$;

-- Grants

-- Grantee 0 is PUBLIC.
CREATE FUNCTION weir.grantee(role oid) RETURNS text
    LANGUAGE sql STABLE RETURN CASE role WHEN 0 THEN 'PUBLIC' ELSE role::regrole::text END;

CREATE FUNCTION weir.revoke_all(object text, acl aclitem[], VARIADIC spared oid[]) RETURNS void
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    role oid;
BEGIN
    FOR role IN SELECT DISTINCT grantee FROM aclexplode(acl) WHERE grantee <> ALL (spared) LOOP
        EXECUTE format('REVOKE ALL ON %s FROM %s CASCADE', object, weir.grantee(role));
    END LOOP;
END
$$;

-- Takes back what the default privileges of Weir's role gave to others on a relation that it has created.
CREATE FUNCTION weir.close_off(relation regclass) RETURNS void
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
BEGIN
    PERFORM weir.revoke_all('TABLE ' || relation, relacl, relowner) FROM pg_class WHERE oid = relation;
END
$$;

-- Makes a relation what it would be if the role had created it: its own, with only its default privileges.
CREATE FUNCTION weir.hand_over(relation regclass, role oid) RETURNS void
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    made   pg_class;
    kind   "char";
    wanted aclitem[];
    item   record;
BEGIN
    PERFORM weir.join_role(role);
    EXECUTE format('ALTER TABLE %s OWNER TO %s', relation, role::regrole);
    SELECT * INTO made FROM pg_class WHERE oid = relation;
    kind := CASE made.relkind WHEN 'S' THEN 'S' ELSE 'r' END;
    -- A role's defaults for all schemas replace the built-in ones, and those for one schema add to them.
    wanted := coalesce(
            (SELECT defaclacl FROM pg_default_acl WHERE (defaclrole, defaclnamespace, defaclobjtype) = (role, 0, kind)),
            acldefault(CASE kind WHEN 'S' THEN 's' ELSE 'r' END::"char", role))
        || (SELECT defaclacl FROM pg_default_acl
            WHERE (defaclrole, defaclnamespace, defaclobjtype) = (role, made.relnamespace, kind));
    IF made.relacl IS NULL AND NOT EXISTS (SELECT FROM pg_default_acl WHERE (defaclrole, defaclobjtype) = (role, kind)) THEN
        RETURN;
    END IF;
    PERFORM weir.revoke_all('TABLE ' || relation, coalesce(made.relacl, acldefault('r', role)), VARIADIC '{}');
    FOR item IN SELECT * FROM aclexplode(nullif(wanted, '{}')) LOOP
        EXECUTE format('GRANT %s ON TABLE %s TO %s', item.privilege_type, relation, weir.grantee(item.grantee))
            || CASE WHEN item.is_grantable THEN ' WITH GRANT OPTION' ELSE '' END;
    END LOOP;
END
$$;

-- Runs after all migrations, since default privileges land on what they create too. Only the views that have a
-- security barrier are meant for users. A function that runs as its caller gives nothing away.
CREATE FUNCTION weir.close_own_objects() RETURNS void
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    own  oid[] := ARRAY['weir', 'weir_work', 'weir_deputies']::regnamespace[];
    item record;
BEGIN
    PERFORM weir.revoke_all('SCHEMA ' || nspname, nspacl, nspowner) FROM pg_namespace WHERE oid = ANY (own);
    GRANT USAGE ON SCHEMA weir, weir_work TO PUBLIC;

    PERFORM weir.close_off(oid) FROM pg_class
    WHERE relnamespace = ANY (own) AND relkind IN ('r', 'p', 'v', 'S')
      AND NOT coalesce('security_barrier=true' = ANY (reloptions), false);
    FOR item IN
        SELECT c.oid::regclass AS relation, acl.privilege_type, acl.grantee FROM pg_class c, aclexplode(relacl) acl
        WHERE relnamespace = ANY (own) AND acl.grantee <> relowner AND acl.privilege_type <> 'SELECT'
    LOOP
        EXECUTE format('REVOKE %s ON %s FROM %s CASCADE', item.privilege_type, item.relation, weir.grantee(item.grantee));
    END LOOP;

    FOR item IN SELECT oid::regprocedure AS routine, * FROM pg_proc WHERE pronamespace = 'weir'::regnamespace LOOP
        PERFORM weir.revoke_all('ROUTINE ' || item.routine, item.proacl, item.proowner, 0);
        IF NOT item.prosecdef THEN
            EXECUTE format('GRANT EXECUTE ON ROUTINE %s TO PUBLIC', item.routine);
        END IF;
    END LOOP;
END
$$;

-- Deputies

-- A deputy's first step. REASSIGN OWNED can give it to another role, and its owner can make it SECURITY INVOKER if
-- pg_read_all_data lets it into the schema.
CREATE FUNCTION weir.check_confined(role oid) RETURNS void
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
BEGIN
    IF current_user = pg_get_userbyid(role) THEN
        BEGIN
            PERFORM set_config('role', current_setting('role'), true);
        EXCEPTION WHEN insufficient_privilege THEN
            RETURN;
        END;
    END IF;
    RAISE EXCEPTION 'the function through which Weir acts for % has been changed', role::regrole
        USING ERRCODE = 'object_not_in_prerequisite_state';
END
$$;

-- What code could leave on a pooled connection for its next user: a statement prepared under a name that the driver
-- uses, which even a rollback keeps, or a temporary object.
CREATE FUNCTION weir.session_state() RETURNS bigint[]
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
BEGIN
    RETURN (SELECT ARRAY[count(*), count(*) FILTER (WHERE from_sql)] FROM pg_prepared_statements)
        || (SELECT count(*) FROM pg_depend WHERE refclassid = 'pg_namespace'::regclass AND refobjid = pg_my_temp_schema());
END
$$;

CREATE FUNCTION weir.check_session_state(was bigint[]) RETURNS void
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
BEGIN
    IF weir.session_state() <> was THEN
        RAISE EXCEPTION 'code that Weir runs may not prepare statements or create temporary objects'
            USING ERRCODE = 'insufficient_privilege';
    END IF;
END
$$;

-- The name of a function (search_path, query) that gives the query's rows as the role. It is made if need be, and
-- stays until the transaction ends at least.
CREATE FUNCTION weir.deputy_for(role oid) RETURNS text
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    deputy    text := 'weir_deputies.role_' || role;
    signature text := deputy || '(text, text)';
    known     oid;
BEGIN
    BEGIN
        -- Finding it in this way locks it against DROP.
        known := (pg_get_object_address('function', string_to_array(deputy, '.'), '{text, text}')).objid;
        IF EXISTS (SELECT FROM pg_proc WHERE oid = known AND proowner = role AND prosecdef) THEN
            RETURN deputy;
        END IF;
    EXCEPTION WHEN undefined_function THEN
        NULL;
    END;

    -- PostgreSQL can't take two changes to a schema's grants at once.
    LOCK weir.installation IN EXCLUSIVE MODE;
    IF to_regprocedure(signature) IS DISTINCT FROM known THEN
        RETURN weir.deputy_for(role);
    END IF;
    PERFORM weir.join_role(role);
    IF known IS NOT NULL THEN
        EXECUTE 'DROP FUNCTION ' || signature;
    END IF;
    EXECUTE format($definition$
        CREATE FUNCTION %s(path text, query text) RETURNS SETOF record
            LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET client_min_messages = error AS
        $body$
        DECLARE
            was pg_catalog.int8[];
        BEGIN
            PERFORM weir.check_confined(%L);
            was := weir.session_state();
            PERFORM pg_catalog.set_config('search_path', path, true);
            RETURN QUERY EXECUTE query;
            -- A plain SET by the query would outlast this function, so another one has to undo it.
            PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', false);
            PERFORM weir.check_session_state(was);
        END
        $body$ $definition$, deputy, role);
    PERFORM weir.revoke_all('FUNCTION ' || signature, coalesce(proacl, acldefault('f', proowner)), proowner)
    FROM pg_proc WHERE oid = signature::regprocedure;
    -- Only a superuser may give a function to a role that could not have created it.
    EXECUTE format('GRANT CREATE ON SCHEMA weir_deputies TO %s', role::regrole);
    EXECUTE format('ALTER FUNCTION %s OWNER TO %s', signature, role::regrole);
    EXECUTE format('REVOKE CREATE ON SCHEMA weir_deputies FROM %s', role::regrole);
    RETURN deputy;
END
$$;

-- A role can't be dropped while it owns a deputy, so those that no job needs are removed.
CREATE FUNCTION weir.dismiss_deputies() RETURNS void
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET lock_timeout = '10ms' AS
$$
DECLARE
    deputy regprocedure;
BEGIN
    FOR deputy IN
        SELECT p.oid FROM pg_depend d JOIN pg_proc p ON (d.classid, d.objid) = ('pg_proc'::regclass, p.oid)
        WHERE (d.refclassid, d.refobjid) = ('pg_namespace'::regclass, 'weir_deputies'::regnamespace)
          AND NOT EXISTS (
            SELECT FROM weir.jobs j
            LEFT JOIN weir.job_inputs i ON i.job_id = j.id
            LEFT JOIN pg_class c ON c.oid IN (j.result, i.relation)
            WHERE (j.live OR NOT j.published) AND p.proowner IN (j.owner, c.relowner))
    LOOP
        BEGIN
            EXECUTE 'DROP FUNCTION ' || deputy;
        EXCEPTION WHEN lock_not_available OR undefined_function OR syntax_error THEN
            -- It is in use, or has just gone.
            NULL;
        END;
    END LOOP;
END
$$;

-- A role that could make a use of the relation run its code, and that does not have the acting role's privileges
-- anyway; else NULL. Members of weir_admin don't count, since they may load classes into Weir itself.
CREATE FUNCTION weir.stranger_to(acting oid, relation pg_class, locked boolean) RETURNS regrole
    LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    owners oid[] := ARRAY[relation.relowner];
    role   oid;
BEGIN
    -- A schema's owner can give the name to another relation: by a DROP, or by renaming the schema, which no lock prevents.
    SELECT nspowner INTO role FROM pg_namespace WHERE oid = relation.relnamespace;
    IF NOT pg_has_role(role, 'pg_database_owner', 'MEMBER')
        AND (NOT locked OR has_database_privilege(role, current_database(), 'CREATE'))
    THEN
        owners := owners || role;
    END IF;
    IF relation.relkind = 'v' OR relation.relhassubclass OR relation.relrowsecurity THEN
        owners := owners || ARRAY(
            WITH RECURSIVE part (classid, objid) AS (
                SELECT 'pg_class'::regclass::oid, relation.oid
                UNION
                SELECT beneath.* FROM part JOIN pg_class c ON (part.classid, part.objid) = ('pg_class'::regclass, c.oid), LATERAL (
                    SELECT part.classid, inhrelid FROM pg_inherits WHERE inhparent = c.oid
                    UNION ALL
                    SELECT d.refclassid, d.refobjid FROM pg_depend d WHERE (d.classid, d.objid) IN (
                        SELECT 'pg_rewrite'::regclass, oid FROM pg_rewrite WHERE ev_class = c.oid AND c.relkind = 'v'
                        UNION ALL
                        SELECT 'pg_policy'::regclass, oid FROM pg_policy
                        WHERE polrelid = c.oid AND (c.oid <> relation.oid OR weir.has_policies_for(acting, c)))) beneath)
            SELECT refobjid FROM part JOIN pg_shdepend USING (classid, objid)
            WHERE deptype = 'o' AND dbid = (SELECT oid FROM pg_database WHERE datname = current_database()));
    END IF;
    FOREACH role IN ARRAY owners LOOP
        IF NOT pg_has_role(role, acting, 'MEMBER') AND NOT pg_has_role(role, 'weir_admin', 'MEMBER') THEN
            RETURN role;
        END IF;
    END LOOP;
    RETURN NULL;
END
$$;

-- row_security_active, for any role.
CREATE FUNCTION weir.has_policies_for(role oid, relation pg_class) RETURNS boolean
    LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS
$$
BEGIN
    IF NOT relation.relrowsecurity THEN
        RETURN false;
    END IF;
    RETURN NOT (SELECT rolsuper OR rolbypassrls FROM pg_roles WHERE oid = role)
       AND (relation.relforcerowsecurity OR NOT pg_has_role(role, relation.relowner, 'USAGE'));
END
$$;

-- Reading

-- Decides how a role's read of a relation is run, in a transaction that will be rolled back. A table is read as its
-- owner, once the reader's grants are checked. What a view or a policy shows depends on who asks, so those are read
-- as the reader. There is no deputy where the code to be run has Weir's privileges anyway.
-- The columns are NULL if the read needs a grant on the whole table.
CREATE FUNCTION weir.begin_read(reader oid, qualified text, columns text[], OUT deputy text, OUT path text)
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

-- A short read in one call, for lookups. It gives a single NULL if there is something to commit first.
CREATE FUNCTION weir.read_rows(reader oid, qualified text, columns text[], query text) RETURNS SETOF bytea
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    route record := weir.begin_read(reader, qualified, columns);
BEGIN
    IF pg_current_xact_id_if_assigned() IS NOT NULL THEN
        RETURN NEXT NULL;
    ELSIF route.deputy IS NULL THEN
        RETURN QUERY EXECUTE query;
    ELSE
        RETURN QUERY EXECUTE format('SELECT * FROM %s($1, $2) AS (tuple bytea)', route.deputy) USING route.path, query;
    END IF;
END
$$;

-- Writing

-- The role as which Weir changes a table that it has locked.
CREATE FUNCTION weir.writer_of(locked regclass) RETURNS oid
    LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    relation pg_class;
    stranger regrole;
BEGIN
    SELECT * INTO relation FROM pg_class WHERE oid = locked;
    stranger := weir.stranger_to(relation.relowner, relation, true);
    -- GRANT ALL lets a role attach a trigger, and PostgreSQL does not record who did.
    IF stranger IS NULL AND weir.has_weirs_privileges(relation.relowner) AND EXISTS (
        SELECT FROM pg_trigger t JOIN pg_proc p ON p.oid = t.tgfoid
        WHERE tgrelid = locked AND NOT tgisinternal AND (pronamespace <> 'weir'::regnamespace OR tgqual IS NOT NULL))
    THEN
        SELECT grantee INTO stranger FROM aclexplode(relation.relacl)
        WHERE privilege_type = 'TRIGGER' AND (grantee = 0 OR NOT pg_has_role(grantee, 'weir_admin', 'MEMBER'));
    END IF;
    IF stranger IS NOT NULL THEN
        RAISE EXCEPTION 'changing % would let % run code as its owner', relation.relname, weir.grantee(stranger)
            USING ERRCODE = 'insufficient_privilege',
                  HINT = format('Revoke from %s the TRIGGER privilege on the table, or CREATE on the database if it owns the schema.',
                                weir.grantee(stranger));
    END IF;
    RETURN relation.relowner;
END
$$;

-- Evaluates an expression as a role, in a transaction that will be committed. A deputy is not enough for that: a
-- deferred trigger or a held cursor would run at the commit, and a SET would outlast it. PostgreSQL rules out all
-- three while it fills a materialized view.
CREATE FUNCTION weir.run_as(role oid, expression text) RETURNS bigint
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    query  text := format('SELECT (%s)::bigint', expression);
    holder text := 'weir_deputies.call_' || pg_backend_pid();
    answer bigint;
BEGIN
    IF weir.has_weirs_privileges(role) THEN
        EXECUTE query INTO answer;
        RETURN answer;
    END IF;
    EXECUTE format('CREATE MATERIALIZED VIEW %s AS SELECT * FROM %s(%L, %L) AS (answer bigint)',
                   holder, weir.deputy_for(role), 'pg_catalog, pg_temp', query);
    EXECUTE 'TABLE ' || holder INTO answer;
    EXECUTE 'DROP MATERIALIZED VIEW ' || holder;
    RETURN answer;
END
$$;

-- Lets an expression run a statement that gives no rows.
CREATE FUNCTION weir.perform(statement text) RETURNS bigint
    LANGUAGE plpgsql AS
$$
BEGIN
    EXECUTE statement;
    RETURN 0;
END
$$;

-- Runs an INSERT, UPDATE or DELETE, and counts its rows. Its own names must not find functions that users put in
-- "public", while its triggers expect the usual search path. A cursor is parsed when it opens, and runs when it moves.
CREATE FUNCTION weir.change_rows(statement text, VARIADIC parameters bigint[] DEFAULT '{}') RETURNS bigint
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    changes refcursor;
    changed bigint;
BEGIN
    SET CONSTRAINTS ALL IMMEDIATE;
    OPEN changes NO SCROLL FOR EXECUTE statement || ' RETURNING true' USING parameters[1], parameters[2];
    SET LOCAL search_path = "$user", public, pg_temp;
    MOVE FORWARD ALL FROM changes;
    GET DIAGNOSTICS changed = ROW_COUNT;
    CLOSE changes;
    RETURN changed;
END
$$;

-- Applies the changes numbered from $1 to $2, halving the range until each row that PostgreSQL refuses stands alone.
-- Notes why beside each such row, and counts them.
CREATE FUNCTION weir.apply_changes(statements text[], low bigint, high bigint) RETURNS bigint
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
BEGIN
    PERFORM weir.change_rows(statement, low, high) FROM unnest(statements) statement;
    RETURN 0;
EXCEPTION WHEN data_exception OR integrity_constraint_violation OR program_limit_exceeded THEN
    IF low < high THEN
        RETURN weir.apply_changes(statements, low, (low + high) / 2) + weir.apply_changes(statements, (low + high) / 2 + 1, high);
    END IF;
    UPDATE pg_temp.weir_changes SET "Refusal" = SQLERRM WHERE "Order" = low;
    RETURN 1;
END
$$;

-- How a result table has changed so that Weir can't keep it equal to its query, or NULL.
CREATE OR REPLACE FUNCTION weir.change_to_result(job bigint, result regclass, columns text[], types text[]) RETURNS text
    LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS
$$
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
            WHEN EXISTS (SELECT FROM pg_rewrite WHERE ev_class = t.oid) THEN 'has a rule'
            WHEN EXISTS (SELECT FROM pg_inherits WHERE inhparent = t.oid) THEN 'has a child table'
            WHEN weir.has_policies_for(t.relowner, t) THEN 'forces row security on its owner'
            END
         FROM pg_class t WHERE t.oid = result));
END
$$;

-- It runs with Weir's privileges in the session of whoever deletes, so it reads the stream itself only as its owner.
-- The removed rows bring no code with them, once their columns are known to be of Weir's types.
CREATE OR REPLACE FUNCTION weir.guard_stream_removal() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET row_security = off AS
$$
DECLARE
    reader   record;
    search   text;
    unread   boolean;
    last_row bigint;
    intact   boolean;
BEGIN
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
        search := format('EXISTS (SELECT FROM %s WHERE weir_xid >= %s
                                    AND NOT pg_visible_in_snapshot(weir_xid::text::xid8, %L))',
                         CASE TG_OP WHEN 'DELETE' THEN 'removed' ELSE 'ONLY ' || TG_RELID::regclass END,
                         pg_snapshot_xmin(reader.through), reader.through);
        IF TG_OP = 'DELETE' THEN
            EXECUTE 'SELECT ' || search INTO unread;
        ELSIF current_setting('transaction_isolation') = 'read committed' THEN
            unread := weir.run_as((SELECT relowner FROM pg_class WHERE oid = TG_RELID), search || '::integer') = 1;
        ELSE
            RAISE EXCEPTION 'A stream that a job reads can be truncated only under READ COMMITTED.'
                USING ERRCODE = 'object_in_use', DETAIL = 'An older snapshot would not show all of its unread rows.';
        END IF;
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

-- A row that was set aside is shown only to roles that could read it at its source. That takes USAGE on the schema,
-- and what a view gave to a job's owner may be hidden from its other readers.
CREATE OR REPLACE VIEW weir.readable_inputs AS
WITH inputs AS (
    SELECT j.id AS job_id, j.name, i.source,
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
SELECT job_id, name, '' FROM inputs GROUP BY job_id, name HAVING bool_and(readable);

-- A row with no position failed past its source, perhaps after a lookup, so like a result it may hold any input's values.
CREATE OR REPLACE VIEW weir.rejected_rows WITH (security_barrier) AS
SELECT i.name, r.source, r.position, r.raw, r.reason, r.rejected_at, r.id
FROM weir.job_rejected_rows r
LEFT JOIN weir.job_inputs own ON (own.job_id, own.source) = (r.job_id, r.source) AND r.position NOT IN ('result', '')
JOIN weir.readable_inputs i ON (i.job_id, i.source) = (r.job_id, coalesce(own.source, ''));

-- An error may quote the value that caused it.
CREATE OR REPLACE VIEW weir.status WITH (security_barrier) AS
SELECT name, state, watermark, final_through, rows_in, rows_corrected, rows_too_late, rows_rejected,
       greatest(state_bytes, checkpoint_bytes) AS state_bytes, waiting_for,
       CASE WHEN coalesce(error, reconcile_error) IS NULL THEN NULL
            WHEN pg_has_role('weir_admin', 'USAGE')
                OR EXISTS (SELECT FROM pg_roles WHERE oid = j.owner AND pg_has_role(oid, 'USAGE'))
                OR EXISTS (SELECT FROM weir.readable_inputs WHERE job_id = j.id AND source = '')
                THEN coalesce(error, reconcile_error)
            ELSE 'There is an error, which the job''s owner can see here.'
       END AS error,
       rows_written, live, committed_at, reconciled_at, notices, pg_get_userbyid(owner) AS owner
FROM weir.visible_jobs j;

SELECT weir.close_own_objects();
