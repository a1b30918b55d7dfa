package dev.weir.server.endpoint.console;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.IOUtils;

/** What is sent back. */
record Response(int status, String contentType, byte[] body, boolean challenges) {
    private static final ObjectMapper JSON = new ObjectMapper();

    Response(int status, String contentType, byte[] body) {
        this(status, contentType, body, false);
    }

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
        try {
            return new Response(status, "application/json", JSON.writeValueAsBytes(value));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Asks for basic credentials, if the want of them is why this is a refusal. */
    Response withBasicChallenge() {
        return new Response(status, contentType, body, status == HttpURLConnection.HTTP_UNAUTHORIZED);
    }

    void send(HttpExchange exchange) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", contentType);
        if (challenges) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"Weir\", charset=\"UTF-8\"");
        }
        boolean empty = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, empty ? -1 : body.length);
        if (!empty) {
            exchange.getResponseBody().write(body);
        }
    }
}
