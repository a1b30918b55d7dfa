package dev.weir.server.testing;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.script.ResultStyle;
import dev.weir.server.script.Script;
import dev.weir.server.script.ScriptRunner;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** Ways to use a Weir through its PostgreSQL endpoint. */
public interface WeirClient {
    /** The endpoint, with the credentials of Weir's own role. */
    PostgresAddress address();

    default int port() {
        return URI.create(address().url().substring("jdbc:".length())).getPort();
    }

    default Connection connect() throws SQLException {
        return connect(address().user(), address().password());
    }

    default Connection connect(String role, String password) throws SQLException {
        return DriverManager.getConnection(address().url(), role, password);
    }

    /** Runs a script on a new connection, and returns what {@code --csv} prints. Fails with a {@code ScriptError}. */
    default String run(String script) {
        StringWriter out = new StringWriter();
        try (ScriptRunner runner = new ScriptRunner(address(), out, ResultStyle.CSV, notice -> {})) {
            runner.run(new Script("test", script));
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
        return out.toString();
    }
}
