package dev.weir.server.endpoint.console;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.access.Credentials;
import dev.weir.server.access.Login;
import dev.weir.server.metrics.JobMetrics;
import dev.weir.server.metrics.Readiness;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/** Every path that the HTTP port answers. */
record Routes(RoleLogins logins, ConsoleSessions sessions, Readiness readiness) {
    record Script(String sql) {}

    record Order(String name, JobAction action) {}

    Response answer(Request request) throws IOException, SQLException {
        return switch (request.method() + " " + request.path()) {
            case "GET /" -> Response.file("index.html", "text/html");
            case "GET /console.js" -> Response.file("console.js", "text/javascript");
            case "GET /console.css" -> Response.file("console.css", "text/css");
            case "GET /icon.svg" -> Response.file("icon.svg", "image/svg+xml");

            case "GET /health" -> Response.text(HttpURLConnection.HTTP_OK, "up");
            case "GET /ready" ->
                readiness.isReady()
                        ? Response.text(HttpURLConnection.HTTP_OK, "ready")
                        : Response.text(HttpURLConnection.HTTP_UNAVAILABLE, "PostgreSQL is unreachable");
            case "GET /metrics" -> metrics(request);

            case "POST /api/session" -> signIn(request.credentials());
            case "DELETE /api/session" -> done(() -> sessions.end(request.token()));
            case "POST /api/run" ->
                Response.json(session(request).run(request.body(Script.class).sql()));
            case "POST /api/cancel" -> done(session(request)::cancel);
            case "POST /api/action" -> {
                ConsoleSession session = session(request);
                Order order = request.body(Order.class);
                yield Response.json(session.act(order.name(), order.action()));
            }

            case "GET /api/catalog" -> read(request, Reports::catalog);
            case "GET /api/tables" -> read(request, Reports::tables);
            case "GET /api/table" -> read(request, c -> Reports.table(c, request.parameter("name")));
            case "GET /api/chart" -> read(request, c -> chart(c, request));
            case "GET /api/results" ->
                read(request, c -> resultTable(c, request).newestRows(c));
            case "GET /api/late-rows" -> read(request, c -> Reports.lateRows(c, request.parameter("name")));
            case "GET /api/rejected-rows" -> read(request, c -> Reports.rejectedRows(c, request.parameter("name")));

            default -> throw new WeirException(ErrorCode.UNDEFINED_OBJECT, "There is no such page.");
        };
    }

    private Response signIn(Credentials credentials) throws SQLException {
        String token = sessions.add(credentials.role(), ConsoleSession.open(logins, credentials));
        return Response.json(Map.of("token", token, "role", credentials.role()));
    }

    private Response metrics(Request request) throws IOException {
        try (Connection connection = logins.connectForReports(request.basicCredentials())) {
            return new Response(HttpURLConnection.HTTP_OK, JobMetrics.CONTENT_TYPE, JobMetrics.scrape(connection));
        } catch (WeirException e) {
            return Problem.of(e).toResponse().withBasicChallenge();
        } catch (SQLException e) {
            return Problem.of(e).toResponse().withBasicChallenge();
        }
    }

    private ConsoleSession session(Request request) {
        ConsoleSession session = sessions.find(request.token());
        if (session.isSignedOut()) {
            sessions.end(request.token());
            throw Login.signedOut();
        }
        return session;
    }

    private Response read(Request request, RoleConnection.Work<?> report) throws SQLException {
        return Response.json(session(request).read(report));
    }

    private static ResultTable resultTable(Connection connection, Request request) throws SQLException {
        return ResultTable.find(connection, request.parameter("name"));
    }

    private static ResultTable.Chart chart(Connection connection, Request request) throws SQLException {
        String measure = request.optionalParameter("measure").orElse(null);
        return resultTable(connection, request).chart(connection, measure, request.numberParameter("reach"));
    }

    private static Response done(Runnable action) {
        action.run();
        return Response.json(Map.of());
    }
}
