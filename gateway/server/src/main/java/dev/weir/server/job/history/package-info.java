/**
 * Computes a table again without losing its history. {@code Reconciler} is {@code REFRESH}, and {@code Rebuilder} is
 * {@code ALTER MATERIALIZED TABLE … AS}. Both ask {@code Losses} what the sources no longer have, and leave the windows
 * of that {@code Loss} alone as they {@code Merge} a draft's rows into the table.
 */
package dev.weir.server.job.history;
