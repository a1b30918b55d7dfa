/**
 * Tables in another PostgreSQL database, which are read once, looked up by key, or written by an INSERT.
 */
package dev.weir.engine.connector.jdbc;
