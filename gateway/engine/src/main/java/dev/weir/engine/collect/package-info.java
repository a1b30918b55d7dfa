/**
 * Brings a running query's rows to the gateway, through the job's coordinator. Flink's own collecting sink would serve
 * them on a port, to any local user.
 */
package dev.weir.engine.collect;
