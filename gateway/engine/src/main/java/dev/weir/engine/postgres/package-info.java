/**
 * Weir's way into its database: its address, the connections that jobs share, quoting, errors, and acting for the
 * owner of a table.
 */
package dev.weir.engine.postgres;
