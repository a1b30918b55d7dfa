package dev.weir.server.planning;

import java.util.Map;

/**
 * A query or an {@code INSERT}, with all that is needed to plan it again later.
 *
 * @param sql with names expanded, so that it does not depend on a current schema
 * @param settings the session's Flink settings, the time zone among them
 */
public record StoredQuery(String sql, String owner, Map<String, String> settings) {}
