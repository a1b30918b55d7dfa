package dev.weir.server.endpoint.console;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import dev.weir.server.script.Problem;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/** What is sent back. */
record Response(int status, String contentType, byte[] body) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** One of the files that the weir-console module builds. */
    static Response file(String name, String type) throws IOException {
        return new Response(
                HttpURLConnection.HTTP_OK,
                type + "; charset=utf-8",
                IOUtils.resourceToByteArray("/dev/weir/console/" + name));
    }

    static Response text(int status, String line) {
        return new Response(status, "text/plain; charset=utf-8", (line + "\n").getBytes(StandardCharsets.UTF_8));
    }

    static Response json(Object value) {
        return json(HttpURLConnection.HTTP_OK, value);
    }

    static Response json(int status, Object value) {
        return new Response(status, "application/json", Uncheck.get(() -> JSON.writeValueAsBytes(value)));
    }

    static Response refusal(Exception failure) {
        Problem problem = Problem.of(failure);
        return json(statusOf(problem.sqlState()), problem);
    }

    private static int statusOf(String sqlState) {
        return switch (sqlState) {
            case "42501" -> HttpURLConnection.HTTP_FORBIDDEN;
            case "42704", "42P01" -> HttpURLConnection.HTTP_NOT_FOUND;
            case "54000" -> HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
            default ->
                switch (sqlState.substring(0, 2)) {
                    case "28" -> HttpURLConnection.HTTP_UNAUTHORIZED;
                    case "55" -> HttpURLConnection.HTTP_CONFLICT;
                    case "08", "53", "57" -> HttpURLConnection.HTTP_UNAVAILABLE;
                    case "XX" -> HttpURLConnection.HTTP_INTERNAL_ERROR;
                    default -> HttpURLConnection.HTTP_BAD_REQUEST;
                };
        };
    }

    void send(HttpExchange exchange) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", contentType);
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED
                && exchange.getRequestURI().getRawPath().equals("/metrics")) {
            // Only there, since a browser would answer it with a dialog of its own.
            exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"Weir\", charset=\"UTF-8\"");
        }
        boolean empty = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, empty ? -1 : body.length);
        if (!empty) {
            exchange.getResponseBody().write(body);
        }
    }
}
