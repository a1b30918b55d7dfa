/**
 * The PostgreSQL protocol, as a proxy. A {@code Relay} in each direction passes bytes between a client and its own
 * PostgreSQL connection. {@code ClientSide} stops at a message that may hold a Flink statement, and hands it to a
 * worker thread. There {@code SimpleQueries} or {@code ExtendedQueries} picks the statement out, and {@code FlinkSide}
 * runs it in a session.
 */
package dev.weir.server.endpoint.pgwire;
