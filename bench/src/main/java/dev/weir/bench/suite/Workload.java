package dev.weir.bench.suite;

import java.util.Locale;

/** The five main queries over {@code txns}, in Flink's SQL and in DuckDB's. */
enum Workload {
    BRANCH(tumble("branch"), bucket("branch")),
    ACCOUNT(tumble("account_id"), bucket("account_id")),
    DECLINE(
            windowed(
                    "HOP(TABLE txns, DESCRIPTOR(ts), INTERVAL '1' MINUTE, INTERVAL '10' MINUTE)",
                    "merchant",
                    "COUNT(*) FILTER (WHERE status = 'DECLINED') AS declined"),
            """
            SELECT tick - to_minutes(back) AS start, merchant, sum(n), sum(declined)
            FROM (SELECT date_trunc('minute', ts) AS tick, merchant, count(*) AS n,
                count(*) FILTER (status = 'DECLINED') AS declined FROM txns GROUP BY ALL), range(10) AS r(back)
            GROUP BY ALL"""),
    SESSION(
            windowed(
                    "SESSION(TABLE txns PARTITION BY card_id, DESCRIPTOR(ts), INTERVAL '2' MINUTE)",
                    "card_id",
                    "SUM(amount) AS total"),
            """
            SELECT min(ts), max(ts) + INTERVAL 2 MINUTE, card_id, count(*), sum(amount)
            FROM (SELECT *, count_if(opens) OVER (PARTITION BY card_id ORDER BY ts) AS visit
              FROM (SELECT card_id, ts, amount,
                coalesce(ts - lag(ts) OVER (PARTITION BY card_id ORDER BY ts) > INTERVAL 2 MINUTE, true) AS opens
                FROM txns))
            GROUP BY card_id, visit"""),
    CUMULATE(
            windowed(
                    "CUMULATE(TABLE txns, DESCRIPTOR(ts), INTERVAL '1' MINUTE, INTERVAL '1' HOUR)",
                    "branch",
                    "COUNT(DISTINCT merchant) AS merchants"),
            """
            WITH steps AS (SELECT date_trunc('hour', ts) AS start, minute(ts) AS step, branch, merchant, count(*) AS n
                FROM txns GROUP BY ALL),
              firsts AS (SELECT *, step = min(step) OVER (PARTITION BY start, branch, merchant) AS fresh FROM steps),
              sums AS (SELECT start, step, branch, sum(n) AS n, count_if(fresh) AS fresh FROM firsts GROUP BY ALL)
            SELECT start, start + to_minutes(upto + 1), branch, sum(n), sum(fresh)
            FROM sums JOIN range(60) AS r(upto) ON step <= upto GROUP BY ALL""");

    private final String flink;
    private final String duckDb;

    Workload(String flink, String duckDb) {
        this.flink = flink;
        this.duckDb = duckDb;
    }

    String flink() {
        return flink;
    }

    String duckDb() {
        return duckDb;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    static String windowed(String window, String key, String aggregates) {
        return "SELECT window_start, window_end, %s, COUNT(*) AS n, %s FROM TABLE(%s) GROUP BY window_start, window_end, %1$s"
                .formatted(key, aggregates, window);
    }

    static String tumble(String key) {
        return windowed("TUMBLE(TABLE txns, DESCRIPTOR(ts), INTERVAL '5' MINUTE)", key, "SUM(amount) AS total");
    }

    private static String bucket(String key) {
        return "SELECT time_bucket(INTERVAL 5 MINUTE, ts), " + key + ", count(*), sum(amount) FROM txns GROUP BY ALL";
    }
}
