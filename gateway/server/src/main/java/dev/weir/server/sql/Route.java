package dev.weir.server.sql;

/** Who runs a statement. */
public enum Route {
    POSTGRES,
    FLINK
}
