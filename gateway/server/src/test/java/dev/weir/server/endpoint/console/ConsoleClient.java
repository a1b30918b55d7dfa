package dev.weir.server.endpoint.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;

/** Calls the HTTP port as the page does, with the given Authorization header. */
public record ConsoleClient(int port, String authorization) {
    public static final ObjectMapper JSON = new ObjectMapper();

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public static ConsoleClient anonymous(int port) {
        return new ConsoleClient(port, "");
    }

    public ConsoleClient signIn(String role, String password) throws IOException, InterruptedException {
        JsonNode session = json(post("/api/session", Map.of("role", role, "password", password)));
        return new ConsoleClient(port, "Bearer " + session.get("token").asText());
    }

    ConsoleClient basic(String role, String password) {
        byte[] pair = (role + ":" + password).getBytes(StandardCharsets.UTF_8);
        return new ConsoleClient(port, "Basic " + Base64.getEncoder().encodeToString(pair));
    }

    public HttpResponse<String> get(String path, String... headers) throws IOException, InterruptedException {
        return send("GET", path, "", headers);
    }

    public HttpResponse<String> post(String path, Object body, String... headers)
            throws IOException, InterruptedException {
        return send("POST", path, JSON.writeValueAsString(body), headers);
    }

    public HttpResponse<String> send(String method, String path, String body, String... headers)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .method(method, BodyPublishers.ofString(body));
        if (!authorization.isEmpty()) {
            request.header("Authorization", authorization);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        return HTTP.send(request.build(), BodyHandlers.ofString());
    }

    JsonNode read(String path) throws IOException, InterruptedException {
        return json(get(path));
    }

    JsonNode run(String sql) throws IOException, InterruptedException {
        return json(post("/api/run", Map.of("sql", sql)));
    }

    static JsonNode json(HttpResponse<String> response) throws IOException {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body());
    }
}
