/**
 * The places that rows come from, one to a package. A new one implements {@link dev.weir.engine.reader.Connector}, and
 * gets a line in {@link dev.weir.engine.connector.Connectors}.
 */
package dev.weir.engine.connector;
