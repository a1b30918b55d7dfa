/**
 * Keeps the definitions of streams, views and functions in PostgreSQL, and shows Flink all that one role may see there.
 */
package dev.weir.server.catalog;
