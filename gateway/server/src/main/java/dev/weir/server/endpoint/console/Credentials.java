package dev.weir.server.endpoint.console;

/** A PostgreSQL role and its password. */
record Credentials(String role, String password) {
    @Override
    public String toString() {
        return role;
    }
}
