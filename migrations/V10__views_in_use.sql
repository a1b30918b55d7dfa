-- A view's query in the one spelling that Weir translates for Flink, whatever the session's settings.
CREATE FUNCTION weir.view_query(relation oid) RETURNS text
    LANGUAGE sql STABLE
    SET search_path = pg_catalog, pg_temp SET quote_all_identifiers = on SET standard_conforming_strings = on
    SET DateStyle = ISO SET IntervalStyle = iso_8601 SET TimeZone = UTC SET extra_float_digits = 1 AS
'SELECT pg_get_viewdef(relation, false)';

-- A job keeps its own translation of each view that it uses, so it would no longer agree with a view that changed.
CREATE FUNCTION weir.keep_views_in_use() RETURNS event_trigger
    LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS
$$
DECLARE
    names   text[];
    queries text[];
    used    record;
BEGIN
    IF TG_EVENT = 'sql_drop' THEN
        SELECT array_agg(schema_name || '.' || object_name) INTO names
        FROM pg_event_trigger_dropped_objects() WHERE object_type = 'view';
    ELSE
        SELECT array_agg(schema_name || '.' || relname), array_agg(weir.view_query(objid)) INTO names, queries
        FROM pg_event_trigger_ddl_commands() JOIN pg_class ON oid = objid WHERE object_type = 'view';
    END IF;
    SELECT changed.name, j.name AS job INTO used
    FROM unnest(names, queries) AS changed (name, query)
    JOIN weir.jobs j ON j.settings ->> ('weir.view.' || changed.name) <> coalesce(changed.query, '')
    WHERE j.kind = 'table' OR (j.kind = 'insert' AND j.state <> 'finished')
    ORDER BY 1, 2;
    IF FOUND THEN
        RAISE EXCEPTION 'The view "%" is in use by the job "%".', regexp_replace(used.name, '^public\.', ''), used.job
            USING ERRCODE = 'dependent_objects_still_exist',
                  HINT = 'Give the job another query with ALTER MATERIALIZED TABLE name AS, or end it first.';
    END IF;
END
$$;

REVOKE EXECUTE ON FUNCTION weir.view_query, weir.keep_views_in_use FROM PUBLIC;

DO $$
BEGIN
    IF current_setting('is_superuser')::boolean THEN
        CREATE EVENT TRIGGER weir_replace_view ON ddl_command_end WHEN TAG IN ('CREATE VIEW')
            EXECUTE FUNCTION weir.keep_views_in_use();
        CREATE EVENT TRIGGER weir_drop_view ON sql_drop WHEN TAG IN ('DROP VIEW')
            EXECUTE FUNCTION weir.keep_views_in_use();
    END IF;
END
$$;
