/**
 * Stored streams and ordinary tables in Weir's own database, read with the privileges of the job's owner.
 * StreamPosition tells how a stream is followed without missing a row that commits late.
 */
package dev.weir.engine.connector.postgres;
