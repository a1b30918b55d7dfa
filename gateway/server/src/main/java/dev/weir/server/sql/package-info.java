/**
 * Splits a client's text into statements, and routes each to PostgreSQL or Flink. It reads only tokens, as every
 * statement passes here.
 */
package dev.weir.server.sql;
