package dev.weir.server.session;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.catalog.Dependencies;
import dev.weir.server.catalog.Functions;
import dev.weir.server.catalog.NameCache;
import dev.weir.server.catalog.Store;
import dev.weir.server.cluster.Cluster;
import dev.weir.server.job.Jobs;
import org.apache.flink.configuration.Configuration;

/**
 * What all sessions share.
 *
 * @param settings the server's Flink settings, which sessions plan with but never see
 */
record Services(
        PostgresAddress postgres,
        Configuration settings,
        Store store,
        Functions functions,
        NameCache names,
        Dependencies dependencies,
        Cluster cluster,
        boolean embedded,
        Jobs jobs) {}
