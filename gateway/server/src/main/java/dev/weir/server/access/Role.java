package dev.weir.server.access;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.catalog.Store;

/** A PostgreSQL role, with its standing in Weir at the time of one statement. */
public record Role(long oid, String name, boolean admin, boolean analyst) {
    /** A session knows its role by this, since the name may change or pass to another role. */
    public static long oidOf(Store store, String name) {
        return store.first("SELECT oid FROM pg_roles WHERE rolname = ?", row -> row.getLong(1), name)
                .orElseThrow(() ->
                        new WeirException(ErrorCode.PERMISSION_DENIED, "Role \"" + name + "\" no longer exists."));
    }

    public static Role load(Store store, long oid) {
        return store.first(
                        """
                        SELECT rolname, pg_has_role(oid, 'weir_admin', 'USAGE'), pg_has_role(oid, 'weir_analyst', 'USAGE')
                        FROM pg_roles WHERE oid = ?::oid""",
                        row -> new Role(
                                oid, row.getString(1), row.getBoolean(2), row.getBoolean(2) || row.getBoolean(3)),
                        oid)
                .orElseThrow(
                        () -> new WeirException(ErrorCode.PERMISSION_DENIED, "The session's role no longer exists."));
    }

    /** @param action completes "only members of weir_admin may …" */
    public void requireAdmin(String action) {
        if (!admin) {
            throw denied("weir_admin", action);
        }
    }

    public void requireAnalyst(String action) {
        if (!analyst) {
            throw denied("weir_analyst", action);
        }
    }

    /** Whether it has the privileges of another role, which is what owning takes in PostgreSQL. */
    public boolean actsFor(Store store, String other) {
        return store.first("""
                        SELECT rolsuper OR coalesce(
                            (SELECT pg_has_role(me.oid, oid, 'USAGE') FROM pg_roles WHERE rolname = ?), false)
                        FROM pg_roles me WHERE rolname = ?""", row -> row.getBoolean(1), other, name).orElse(false);
    }

    static WeirException denied(String group, String action) {
        return new WeirException(
                ErrorCode.PERMISSION_DENIED, "Permission denied: only members of " + group + " may " + action + ".");
    }
}
