package dev.weir.server.endpoint.console;

import static dev.weir.server.endpoint.console.Request.MAX_BODY_BYTES;
import static dev.weir.server.endpoint.console.Request.MAX_CREDENTIALS_BYTES;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.access.Credentials;
import dev.weir.server.access.Login;
import dev.weir.server.catalog.Store;
import dev.weir.server.metrics.JobMetrics;
import dev.weir.server.metrics.Readiness;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every path that the HTTP port answers. */
record Routes(Function<Credentials, Login> logins, ConsoleSessions sessions, Readiness readiness) {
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

            case "POST /api/session" -> signIn(request.body(Credentials.class, MAX_CREDENTIALS_BYTES));
            case "DELETE /api/session" -> done(() -> sessions.end(request.token()));
            case "POST /api/run" ->
                Response.json(session(request)
                        .run(request.body(Script.class, MAX_BODY_BYTES).sql()));
            case "POST /api/cancel" -> done(session(request)::cancel);
            case "POST /api/action" -> {
                ConsoleSession session = session(request);
                Order order = request.body(Order.class, MAX_BODY_BYTES);
                yield Response.json(session.act(order.name(), order.action()));
            }

            case "GET /api/catalog" -> read(request, Reports::catalog);
            case "GET /api/tables" -> read(request, Reports::tables);
            case "GET /api/table" -> read(request, c -> Reports.table(c, request.parameter("name")));
            case "GET /api/chart" -> read(request, c -> chart(c, request));
            case "GET /api/results" ->
                read(
                        request,
                        c -> ResultTable.find(c, request.parameter("name")).newestRows(c));
            case "GET /api/late-rows" ->
                read(request, c -> Reports.grid(c, Reports.LATE_ROWS, request.parameter("name")));
            case "GET /api/rejected-rows" ->
                read(request, c -> Reports.grid(c, Reports.REJECTED_ROWS, request.parameter("name")));

            default -> throw new WeirException(ErrorCode.UNDEFINED_OBJECT, "There is no such page.");
        };
    }

    private Response signIn(Credentials credentials) throws SQLException {
        ConsoleSession session = new ConsoleSession(loginOf(credentials));
        // Fails unless PostgreSQL accepts the credentials.
        session.read(connection -> connection);
        String token = sessions.add(credentials.role(), session);
        return Response.json(Map.of("token", token, "role", credentials.role()));
    }

    private Response metrics(Request request) throws IOException, SQLException {
        try (Connection asRole =
                ConsoleSession.connect(loginOf(request.basicCredentials()), ConsoleSession.FOR_REPORTS)) {
            return new Response(HttpURLConnection.HTTP_OK, JobMetrics.CONTENT_TYPE, JobMetrics.scrape(asRole));
        }
    }

    /** A missing role or password is never left for the driver to fill in from this machine's account. */
    private Login loginOf(Credentials credentials) {
        if (Stream.of(credentials.role(), credentials.password())
                .anyMatch(text -> text.isEmpty() || text.contains("\0"))) {
            throw new WeirException(ErrorCode.NOT_AUTHENTICATED, "Give a role and its password.");
        }
        return logins.apply(credentials);
    }

    private ConsoleSession session(Request request) {
        ConsoleSession session = sessions.find(request.token());
        if (session.isSignedOut()) {
            sessions.end(request.token());
            throw Login.signedOut();
        }
        return session;
    }

    private Response read(Request request, Store.Query<?> report) throws SQLException {
        return Response.json(session(request).read(report));
    }

    private static ResultTable.Chart chart(Connection connection, Request request) throws SQLException {
        String measure = request.optionalParameter("measure").orElse(null);
        return ResultTable.find(connection, request.parameter("name"))
                .chart(connection, measure, request.numberParameter("reach"));
    }

    private static Response done(Runnable action) {
        action.run();
        return Response.json(Map.of());
    }
}
