package dev.weir.server.endpoint.console;

import dev.weir.server.access.Credentials;
import dev.weir.server.access.Login;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;

/** One signed-in tab. The editor has a connection to itself, so its settings and transaction affect nothing else. */
final class ConsoleSession implements AutoCloseable {
    private static final int REPORT_PATIENCE_SECONDS = 15;

    private final Login login;
    private final RoleConnection editor;
    private final RoleConnection buttons;
    private final RoleConnection reports;
    private final AtomicBoolean cancelled = new AtomicBoolean();

    ConsoleSession(RoleLogins logins, Credentials credentials) {
        login = new Login(() -> logins.connectForReports(credentials));
        editor = new RoleConnection(() -> logins.connectForStatements(credentials), 0);
        buttons = new RoleConnection(() -> logins.connectForStatements(credentials), 0);
        reports = new RoleConnection(() -> logins.connectForReports(credentials), REPORT_PATIENCE_SECONDS);
    }

    /** Fails unless PostgreSQL accepts the credentials. */
    static ConsoleSession open(RoleLogins logins, Credentials credentials) throws SQLException {
        ConsoleSession session = new ConsoleSession(logins, credentials);
        session.read(connection -> connection);
        return session;
    }

    ScriptRun.Report run(String script) throws SQLException {
        login.confirm();
        return editor.use(connection -> {
            cancelled.set(false);
            return new ScriptRun(connection, cancelled::get).run(script);
        });
    }

    void cancel() {
        cancelled.set(true);
        editor.cancel();
    }

    ScriptRun.Report act(String job, JobAction action) throws SQLException {
        login.confirm();
        String statement = read(connection -> action.statementFor(connection, job));
        return buttons.use(connection -> {
            try (connection) {
                return new ScriptRun(connection, () -> false).run(statement);
            }
        });
    }

    <T> T read(RoleConnection.Work<T> report) throws SQLException {
        return reports.use(report);
    }

    boolean isSignedOut() {
        return login.hasEnded();
    }

    boolean isBusy() {
        return editor.isBusy() || buttons.isBusy();
    }

    @Override
    public void close() {
        cancelled.set(true);
        editor.close();
        buttons.close();
        reports.close();
    }
}
