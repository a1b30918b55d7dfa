/** A job as PostgreSQL holds it: its row in {@code weir.jobs}, and the table of its results. */
package dev.weir.server.job.storage;
