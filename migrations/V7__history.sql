ALTER TABLE weir.jobs
    -- Tells whether a rebuild changes the windows. NULL for a job of 0.1.0.
    ADD window_shape text,
    -- The sources had lost their rows up to this time when the table was rebuilt, so the job's own counts begin later.
    ADD kept_through timestamp NOT NULL DEFAULT '-infinity';

-- Under a publication, PostgreSQL updates or deletes no row of a table that has no replica identity. A result's key may
-- hold NULL and a stream has none, so it is the whole row.
DO $$
DECLARE
    relation regclass;
BEGIN
    FOR relation IN
        SELECT c.oid FROM pg_class c
        WHERE c.oid IN (SELECT result FROM weir.jobs WHERE kind = 'table' UNION SELECT s.relation FROM weir.stored_streams s)
          AND relreplident = 'd' AND pg_has_role(relowner, 'USAGE')
          AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary)
    LOOP
        EXECUTE format('ALTER TABLE %s REPLICA IDENTITY FULL', relation);
    END LOOP;
END
$$;
