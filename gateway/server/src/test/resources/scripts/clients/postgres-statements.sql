-- Statements that only look like Flink's are PostgreSQL's, whole and untouched.
CREATE TABLE session (hop int, note text);
INSERT INTO session (hop, note) VALUES (1, 'TUMBLE(TABLE t; `x`'), (2, E'it\'s; fine'), (3, ''), (4, NULL);
SELECT hop, note /* ; TABLE(TUMBLE( /* nested; */ */ FROM session ORDER BY hop; -- FROM TABLE(HOP(;
-- > hop,note
-- > 1,TUMBLE(TABLE t; `x`
-- > 2,it's; fine
-- > 3,""
-- > 4,

CREATE FUNCTION shout(t text) RETURNS text LANGUAGE plpgsql AS $body$
BEGIN
  RAISE NOTICE 'FROM TABLE(TUMBLE(%));', t;
  RETURN upper(t);
END $body$;
SELECT shout('đường') AS loud;
-- > loud
-- > ĐƯỜNG
-- notice: FROM TABLE(TUMBLE(đường));

CREATE FUNCTION sign_of(n int) RETURNS text BEGIN ATOMIC
  SELECT 1;
  SELECT CASE WHEN n < 0 THEN 'minus' ELSE 'plus' END;
END;
SELECT sign_of(-1), '{"a": 1}'::jsonb ? 'a' AS has, true AS b;
-- > sign_of,has,b
-- > minus,t,t

COPY session FROM STDIN (FORMAT csv);
5,"it's; /* data"
\.
DELETE FROM session WHERE hop >= 3 RETURNING *;
-- > hop,note
-- > 3,""
-- > 4,
-- > 5,it's; /* data

SET search_path = pg_catalog, public;
SHOW timezone;
-- > TimeZone
-- > UTC

SELECT 1 +;
-- error: syntax error at end of input
