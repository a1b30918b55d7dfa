package dev.weir.server.job.storage;

/** A column of a query's result, with its PostgreSQL type as SQL spells it. */
public record ResultColumn(String name, String postgresType) {}
