package dev.weir.server.job;

import java.util.List;

/**
 * A query's rows, in a scratch table that only the role that asked can read.
 *
 * @param select the PostgreSQL query that reads them, in their order
 * @param release drops the table; call it once the rows have been fetched or abandoned
 */
public record ScratchResult(String select, Runnable release, List<String> notices) {}
