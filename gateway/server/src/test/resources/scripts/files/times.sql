-- One time has many spellings, and a spelling with two meanings is refused.

-- file: instants.json
-- | [
-- |   {"ts": "2026-06-25T09:15:00+02:00"},
-- |   {"ts": "2026-06-25 07:15:00Z"},
-- |   {
-- |     "ts": "2026-06-25T07:15:00.000000000+0000"
-- |   },
-- |   {"ts": 1782371700000}
-- | ]
-- file: slashes.csv
-- | 03/04/2026 08:01,1

SET 'table.local-time-zone' = 'Asia/Ho_Chi_Minh';

CREATE TABLE instants (ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/instants.json', 'format' = 'json');

SELECT window_start, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE instants, DESCRIPTOR(ts), INTERVAL '1' SECOND))
GROUP BY window_start, window_end;
-- > window_start,n
-- > 2026-06-25 14:15:00,4

CREATE TABLE zoneless (ts TIMESTAMP(3), tz STRING, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/instants.json', 'format' = 'json');

SELECT window_start, COUNT(*) AS n, COUNT(tz) AS zones FROM TABLE(TUMBLE(TABLE zoneless, DESCRIPTOR(ts), INTERVAL '1' SECOND))
GROUP BY window_start, window_end;
-- notice: No row has a field "tz"
-- > window_start,n,zones
-- > 2026-06-25 14:15:00,4,0

CREATE TABLE slashes (ts TIMESTAMP(3), n INT, WATERMARK FOR ts AS ts)
WITH ('connector' = 'filesystem', 'path' = '${dir}/slashes.csv', 'format' = 'csv');

SELECT ts FROM slashes;
-- error: "03/04/2026 08:01"
-- error: 'csv.date-order'

SELECT ts FROM slashes /*+ OPTIONS('csv.date-order' = 'DMY') */ AS s;
-- > ts
-- > 2026-04-03 08:01:00
