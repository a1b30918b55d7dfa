package dev.weir.server.planning;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.access.Secrets;
import dev.weir.server.catalog.Functions;
import dev.weir.server.catalog.Store;
import org.apache.flink.configuration.Configuration;

/**
 * What every plan of one server is made against.
 *
 * @param settings the server's Flink settings, which sessions plan with but never see
 * @param logged is given the secrets of each table that a statement uses, since Flink logs a connector's errors itself
 */
public record PlanningContext(
        PostgresAddress postgres, Store store, Functions functions, Configuration settings, Secrets logged) {}
