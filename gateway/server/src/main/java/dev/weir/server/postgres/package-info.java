/** Finds or runs the PostgreSQL that holds Weir's data, migrates its schema, and claims it for one server. */
package dev.weir.server.postgres;
