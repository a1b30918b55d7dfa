-- Roles belong to the whole PostgreSQL server, so another database may have created them already.
DO $$
BEGIN
    IF to_regrole('weir_analyst') IS NULL THEN
        CREATE ROLE weir_analyst;
    END IF;
    IF to_regrole('weir_admin') IS NULL THEN
        CREATE ROLE weir_admin IN ROLE weir_analyst;
    END IF;
    IF NOT pg_has_role('weir_admin', 'USAGE') THEN
        GRANT weir_admin TO CURRENT_USER;
    END IF;
    IF to_regnamespace('public') IS NOT NULL THEN
        GRANT CREATE ON SCHEMA public TO weir_analyst;
    END IF;
END
$$;

GRANT USAGE ON SCHEMA weir TO PUBLIC;

-- What Flink knows about a relation beyond its columns. Options may hold secrets, so no role is granted this table.
CREATE TABLE weir.definitions (
    relation   regclass PRIMARY KEY,
    kind       text  NOT NULL CHECK (kind IN ('STORED_STREAM', 'CONNECTOR_TABLE', 'VIEW')),
    definition jsonb NOT NULL
);

CREATE TABLE weir.jars (
    sha256  text PRIMARY KEY,
    content bytea NOT NULL
);

-- The schema is kept by name, because pg_upgrade refuses a regnamespace column.
CREATE TABLE weir.functions (
    namespace  text   NOT NULL,
    name       text   NOT NULL,
    class_name text   NOT NULL,
    jars       text[] NOT NULL,
    PRIMARY KEY (namespace, name)
);

-- The condition of every stand-in view, so that reading one in PostgreSQL fails instead of finding no rows.
CREATE FUNCTION weir.only_flink_reads(name text) RETURNS boolean
    LANGUAGE plpgsql STABLE AS
$$
BEGIN
    RAISE EXCEPTION 'Only a Flink query can read "%".', name
        USING ERRCODE = 'wrong_object_type',
              HINT = 'Name it in a query sent to Weir''s port, or keep its rows in a materialized table.';
END
$$;
