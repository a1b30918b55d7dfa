// Uses Weir as a node-postgres program would, and prints each answer as a line of JSON.
const { Client } = require("pg");

const show = (value) => console.log(JSON.stringify(value));

async function main() {
  const client = new Client();
  await client.connect();
  try {
    await client.query("CREATE TABLE taps (k STRING, n INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)");
    await client.query("INSERT INTO taps VALUES ($1, $2, $3), ('b', 1, $3)", ["it's", 7, "2026-03-02 08:01:00"]);

    const text = `SELECT k, SUM(n) AS total FROM TABLE(TUMBLE(TABLE taps, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                  WHERE k = $1 AND n = $2 AND n > $3 AND ts >= $4 GROUP BY window_start, window_end, k`;
    const since = new Date("2026-03-02T08:00:00Z");
    show((await client.query({ name: "totals", text, values: ["it's", 7, 0, since] })).rows);
    show((await client.query({ name: "totals", text, values: ["b", 1, -1, since] })).rows);

    await client.query("SELECT `nope` FROM taps").catch((error) => show([error.code, error.position]));
    show((await client.query("SET 'pipeline.name' = 'x'; SELECT count(*) FROM taps")).map((result) => result.command));
  } finally {
    await client.end();
  }
}

main();
