package dev.weir.server.access;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.server.endpoint.console.ConsoleClient;
import dev.weir.server.endpoint.rest.RestCalls;
import dev.weir.server.testing.TestWeir;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The ways in, each as a session that runs one statement at a time. */
enum Endpoint {
    POSTGRES {
        @Override
        Session open(TestWeir weir, String role, String password) throws SQLException {
            Connection connection = weir.connect(role, password);
            return new Session(sql -> rowsOf(connection, sql), connection);
        }
    },
    REST {
        @Override
        Session open(TestWeir weir, String role, String password) {
            RestCalls rest = new RestCalls(weir.restPort(), role, password).open(Map.of());
            return new Session(
                    sql -> rest.run(sql).stream()
                            .map(row -> row.replaceAll("[\\[\\]\"]", ""))
                            .toList(),
                    rest);
        }
    },
    CONSOLE {
        @Override
        Session open(TestWeir weir, String role, String password) throws Exception {
            ConsoleClient console = ConsoleClient.anonymous(weir.httpPort()).signIn(role, password);
            return new Session(sql -> rowsOf(console, sql), () -> console.send("DELETE", "/api/session", ""));
        }
    };

    interface Runner {
        List<String> run(String sql) throws Exception;
    }

    record Session(Runner runner, AutoCloseable ending) implements AutoCloseable {
        /** Each row is its values with commas between. A refusal is an {@code SQLException}. */
        List<String> run(String sql) throws Exception {
            return runner.run(sql);
        }

        @Override
        public void close() throws Exception {
            ending.close();
        }
    }

    abstract Session open(TestWeir weir, String role, String password) throws Exception;

    private static List<String> rowsOf(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            List<String> rows = new ArrayList<>();
            ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
            while (result != null && result.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    values.add(result.getString(i));
                }
                rows.add(String.join(",", values));
            }
            return rows;
        }
    }

    private static List<String> rowsOf(ConsoleClient console, String sql) throws Exception {
        JsonNode report = ConsoleClient.JSON.readTree(
                console.post("/api/run", Map.of("sql", sql)).body());
        JsonNode problem =
                report.has("sqlState") ? report : report.path("failure").path("problem");
        if (problem.isObject()) {
            throw new SQLException(problem.toString(), problem.get("sqlState").asText());
        }
        List<String> rows = new ArrayList<>();
        for (JsonNode row : report.path("results").path(0).path("grid").path("rows")) {
            List<String> values = new ArrayList<>();
            row.forEach(value -> values.add(value.asText()));
            rows.add(String.join(",", values));
        }
        return rows;
    }
}
