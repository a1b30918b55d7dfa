/**
 * Tables in another PostgreSQL database, which are read once or looked up by key.
 */
package dev.weir.engine.connector.jdbc;
