package dev.weir.server.access;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.catalog.Grant;
import dev.weir.server.catalog.Store;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The grants on streams, connector tables and Flink views that a plan relies on. PostgreSQL never sees these being
 * used, so whatever runs on has to ask it again and again.
 */
public record NeededGrants(Store store, long role, List<Grant> grants) {
    private static final Logger LOG = LoggerFactory.getLogger(NeededGrants.class);

    public static final Duration CHECK_INTERVAL = Duration.ofSeconds(2);

    /** Why the plan must stop, if it must. While PostgreSQL is away nothing can be revoked, so that is no reason. */
    public Optional<WeirException> revoked() {
        try {
            return store.first(
                    """
                    SELECT place, rolname FROM unnest(?::oid[], ?::text[]) WITH ORDINALITY AS needed (relation, privilege, place)
                    LEFT JOIN pg_class c ON c.oid = relation
                    LEFT JOIN pg_roles r ON r.oid = ?::oid
                    WHERE (has_table_privilege(r.oid, c.oid, privilege) AND has_schema_privilege(r.oid, relnamespace, 'USAGE'))
                          IS NOT TRUE""",
                    row -> row.getString(2) == null
                            ? new WeirException(
                                    ErrorCode.PERMISSION_DENIED, "The role that owns the job no longer exists.")
                            : denial(row.getString(2), grants.get(row.getInt(1) - 1)),
                    grants.stream().map(Grant::relation).toArray(Long[]::new),
                    grants.stream().map(Grant::privilege).toArray(String[]::new),
                    role);
        } catch (WeirException e) {
            LOG.info("The grants of a job could not be checked, and will be again", e);
            return Optional.empty();
        }
    }

    private static WeirException denial(String role, Grant grant) {
        return new WeirException(
                        ErrorCode.PERMISSION_DENIED,
                        "Permission denied: the role \"%s\" no longer has %s on \"%s\"."
                                .formatted(role, grant.privilege(), grant.name()))
                .withHint("It needs that, and USAGE on the schema.");
    }
}
