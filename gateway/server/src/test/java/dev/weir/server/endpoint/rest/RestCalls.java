package dev.weir.server.endpoint.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Speaks Flink's gateway protocol over plain HTTP, as one role, without the pauses of Flink's own clients. */
public final class RestCalls implements AutoCloseable {
    public record Reply(int status, JsonNode body) {}

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Pattern ERROR = Pattern.compile("RestError: (.*\\(SQLSTATE (\\w{5})(?s:.*))");

    private final int port;
    private final String authorization;
    private String session;

    /** @param user null to send no credentials */
    public RestCalls(int port, String user, String password) {
        this.port = port;
        authorization = user == null ? null : header(user, password);
    }

    public static String header(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
    }

    public Reply send(String method, String path, Object body) {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                    .method(
                            method,
                            body == null
                                    ? HttpRequest.BodyPublishers.noBody()
                                    : HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)));
            if (authorization != null) {
                request.header("Authorization", authorization);
            }
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(response.statusCode(), JSON.readTree(response.body()));
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public RestCalls open(Map<String, String> properties) {
        Reply reply = send("POST", "/v3/sessions", Map.of("properties", properties));
        if (reply.status != 200) {
            throw new IllegalStateException(reply.toString());
        }
        session = "/v3/sessions/" + reply.body.get("sessionHandle").asText();
        return this;
    }

    /** The path of the open session. */
    public String session() {
        return session;
    }

    /** Submits a statement, and returns the path of its operation. */
    public String submit(String sql, Map<String, String> settings) {
        Reply reply = send("POST", session + "/statements", Map.of("statement", sql, "executionConfig", settings));
        if (reply.status != 200) {
            throw new IllegalStateException(reply.toString());
        }
        return session + "/operations/" + reply.body.get("operationHandle").asText();
    }

    public List<String> run(String sql) throws SQLException {
        return fetch(submit(sql, Map.of()), Integer.MAX_VALUE);
    }

    /** Fetches until the end or until it has enough rows, each as JSON, and closes the operation. */
    public List<String> fetch(String operation, int enough) throws SQLException {
        List<String> rows = new ArrayList<>();
        try {
            for (String next = operation + "/result/0"; next != null && rows.size() < enough; ) {
                Reply reply = send("GET", next, null);
                if (reply.status != 200) {
                    String text = reply.body.path("errors").path(1).asText(reply.body.toString());
                    Matcher error = ERROR.matcher(text);
                    throw new SQLException(text, error.find() ? error.group(2) : null);
                }
                reply.body
                        .path("results")
                        .path("data")
                        .forEach(row -> rows.add(row.get("fields").toString()));
                next = reply.body.path("nextResultUri").textValue();
                if (reply.body.path("results").path("data").isEmpty() && next != null) {
                    LockSupport.parkNanos(5_000_000);
                }
            }
            return rows;
        } finally {
            send("DELETE", operation + "/close", null);
        }
    }

    @Override
    public void close() {
        if (session != null) {
            send("DELETE", session, null);
        }
    }
}
