-- A VARIANT is a JSON document in a result, wherever it stands.
SELECT PARSE_JSON('{"a": 1}') AS `doc`, ARRAY[PARSE_JSON('[1]')] AS list, PARSE_JSON('"NaN"') AS word;
-- > doc,list,word
-- > "{""a"": 1}",[[1]],"""NaN"""

-- What jsonb would refuse becomes text, as it does in a ROW.
SELECT PARSE_JSON('["\u0000", "\\u0000", 1e400]') AS `doc`;
-- > doc
-- > "[""\\x00"", ""\\u0000"", ""Infinity""]"
