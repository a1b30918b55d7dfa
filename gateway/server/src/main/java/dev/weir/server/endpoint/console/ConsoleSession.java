package dev.weir.server.endpoint.console;

import dev.weir.server.access.Login;
import dev.weir.server.catalog.Store;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.postgresql.PGProperty;

/** One signed-in tab. The editor has a connection to itself, so its settings and transaction affect nothing else. */
final class ConsoleSession implements AutoCloseable {
    /** Reports find only PostgreSQL's own functions, whatever others have put on the role's search path. */
    static final String FOR_REPORTS =
            "-c search_path=pg_catalog -c statement_timeout=10s -c default_transaction_read_only=on";

    private static final int REPORT_PATIENCE_SECONDS = 15;

    private final Login login;
    private final RoleConnection editor;
    private final RoleConnection buttons;
    private final RoleConnection reports;
    private final AtomicBoolean cancelled = new AtomicBoolean();

    /** Connects only when it is used. */
    ConsoleSession(Login login) {
        this.login = login;
        editor = new RoleConnection(() -> connect(login, ""), 0);
        buttons = new RoleConnection(() -> connect(login, ""), 0);
        reports = new RoleConnection(() -> connect(login, FOR_REPORTS), REPORT_PATIENCE_SECONDS);
    }

    static Connection connect(Login login, String options) throws SQLException {
        return login.connect(Map.of(
                PGProperty.APPLICATION_NAME,
                "weir console",
                PGProperty.OPTIONS,
                options,
                PGProperty.BINARY_TRANSFER,
                "false"));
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

    <T> T read(Store.Query<T> report) throws SQLException {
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
