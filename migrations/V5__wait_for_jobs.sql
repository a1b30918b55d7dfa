-- A job checks a table for its owner's code under a ROW EXCLUSIVE lock, and then reads or writes it. Adding statistics
-- or a child table takes too weak a lock to wait for that one, so a non-admin's command takes a stronger before it ends.
CREATE FUNCTION weir.wait_for_jobs() RETURNS event_trigger
    LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS
$$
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

DO $$
BEGIN
    IF current_setting('is_superuser')::boolean THEN
        CREATE EVENT TRIGGER weir_wait_for_jobs ON ddl_command_end EXECUTE FUNCTION weir.wait_for_jobs();
    END IF;
END
$$;
