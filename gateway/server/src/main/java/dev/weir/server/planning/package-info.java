/**
 * Puts the planner to work for one role. A {@code SessionState} lasts across statements, and a {@code StatementScope}
 * holds what one statement is parsed and planned with. {@code StoredQueries} makes both for a job's stored text, so a
 * job never needs the session that created it.
 */
package dev.weir.server.planning;
