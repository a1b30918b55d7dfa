-- A value is stored unchanged, or its row is set aside.

-- file: values.jsonl
-- | {"ts":"2026-03-02 08:00:00","k":"ab","i":2000000000,"b":1,"d":1.5,"f":0.0}
-- | {"ts":"2026-03-02 08:00:01","k":"ab","i":2000000000,"b":1,"d":1.5,"f":-0.0}
-- | {"ts":"2026-03-02 08:00:02","k":"ab","d":123456.5}
-- | {"ts":"2026-03-02 08:00:03","k":"ab","i":3000000000}
-- | {"ts":"2026-03-02 08:00:04","k":"ab","b":1.5}
-- | {"ts":"2026-03-02 08:00:05","k":"a\u0000b"}
-- | {"ts":"+300000-01-01 00:00:00","k":"ab"}
-- | {"ts":"2026-03-02 08:00:06","k":"a\tb\nc\\d 🙂 Hà Nội","f":"NaN"}

CREATE TABLE readings (
  ts TIMESTAMP(3), k STRING, i INT, b BIGINT, d DECIMAL(10,5), f DOUBLE, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/values.jsonl', 'format' = 'json', 'json.ignore-parse-errors' = 'true');

CREATE MATERIALIZED TABLE by_key AS
SELECT window_start, window_end, k, f, COUNT(*) AS n, SUM(CAST(i AS BIGINT)) AS i, SUM(b) AS b, SUM(d) AS d
FROM TABLE(TUMBLE(TABLE readings, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
GROUP BY window_start, window_end, k, f;

SELECT k = 'ab' AS plain, k = E'a\tb\nc\\d 🙂 Hà Nội' AS odd, abs(f) AS f, n, i, b, d FROM by_key ORDER BY n;
-- > plain,odd,f,n,i,b,d
-- > f,t,NaN,1,,,
-- > t,f,0,2,4000000000,2,3.00000

SELECT substring(position FROM 'line (\d+)') AS line, translate(substring(reason FROM 'Column [^,]*'), '"', '') AS cause
FROM weir.rejected_rows WHERE name = 'by_key' ORDER BY 1;
-- > line,cause
-- > 3,Column d holds 123456.5
-- > 4,Column i holds 3000000000
-- > 5,Column b holds 1.5
-- > 6,Column k holds a\u0000b
-- > 7,Column ts holds +300000-01-01 00:00:00
