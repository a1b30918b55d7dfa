/**
 * The HTTP port: the console's API, metrics and health checks. It runs statements as a client of Weir's own PostgreSQL
 * port.
 */
package dev.weir.server.endpoint.console;
