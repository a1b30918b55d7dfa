package dev.weir.server.session;

import java.util.List;

/** What a Flink statement gives a PostgreSQL client. */
public sealed interface Outcome {
    List<String> notices();

    /** @param tag the command tag, such as {@code CREATE MATERIALIZED TABLE} */
    record Done(String tag, List<String> notices) implements Outcome {}

    /**
     * Rows, as a PostgreSQL query for the user's own connection to run, so that PostgreSQL encodes every value.
     *
     * @param release frees what the query reads; call it once the rows have been fetched or abandoned
     */
    record Rows(String postgresQuery, Runnable release, List<String> notices) implements Outcome {}
}
