/**
 * Translates a PostgreSQL view over a stream into Flink's SQL, and refuses any part that would mean something else
 * there.
 */
package dev.weir.server.view;
