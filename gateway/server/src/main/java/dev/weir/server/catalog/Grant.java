package dev.weir.server.catalog;

import dev.weir.engine.postgres.TableName;

/**
 * A privilege on a relation.
 *
 * @param privilege {@code SELECT} or {@code INSERT}
 */
public record Grant(long relation, TableName name, String privilege) {}
