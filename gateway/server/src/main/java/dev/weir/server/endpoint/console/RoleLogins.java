package dev.weir.server.endpoint.console;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.access.Credentials;
import dev.weir.server.access.Login;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/** Logs roles in at Weir's own PostgreSQL endpoint. */
final class RoleLogins {
    /** The driver holds a whole result in memory, and gives the connection up at this size. */
    static final int MAX_RESULT_MEGABYTES = 64;

    private final InetSocketAddress address;
    private final String database;

    RoleLogins(InetSocketAddress address, String database) {
        this.address = address;
        this.database = database;
    }

    Connection connectForStatements(Credentials credentials) throws SQLException {
        return connect(credentials, "");
    }

    /** Reports find only PostgreSQL's own functions, whatever others have put on the role's search path. */
    Connection connectForReports(Credentials credentials) throws SQLException {
        return connect(
                credentials, "-c search_path=pg_catalog -c statement_timeout=10s -c default_transaction_read_only=on");
    }

    private Connection connect(Credentials credentials, String options) throws SQLException {
        // The driver would fill in a missing role or password from this machine's account and its password file.
        if (isUnusable(credentials.role()) || isUnusable(credentials.password())) {
            throw new WeirException(ErrorCode.NOT_AUTHENTICATED, "Give a role and its password.");
        }
        InetAddress host =
                address.getAddress().isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address.getAddress();
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {host.getHostAddress()});
        source.setPortNumbers(new int[] {address.getPort()});
        source.setDatabaseName(database);
        source.setApplicationName("weir console");
        source.setOptions(options);
        source.setBinaryTransfer(false);
        source.setMaxResultBuffer(MAX_RESULT_MEGABYTES + "M");
        source.setProperty(PGProperty.REQUIRE_AUTH, Login.methodsFor(address));
        try {
            return source.getConnection(credentials.role(), credentials.password());
        } catch (SQLException e) {
            Login.checkPasswordWasAsked(e);
            throw e;
        }
    }

    private static boolean isUnusable(String text) {
        return text.isEmpty() || text.indexOf('\0') >= 0;
    }
}
