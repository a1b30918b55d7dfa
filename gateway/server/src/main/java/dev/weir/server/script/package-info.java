/** Runs SQL scripts as a client of the PostgreSQL port, and prints their results. */
package dev.weir.server.script;
