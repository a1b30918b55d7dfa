package dev.weir.server.endpoint.console;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.access.Credentials;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** What a client sent. */
record Request(HttpExchange exchange) {
    /** For a caller who is signed in. */
    static final int MAX_BODY_BYTES = 4 << 20;

    static final int MAX_CREDENTIALS_BYTES = 16 << 10;

    private static final String BEARER = "Bearer ";
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    String method() {
        return exchange.getRequestMethod();
    }

    String path() {
        return exchange.getRequestURI().getRawPath();
    }

    @Nullable
    String header(String name) {
        return exchange.getRequestHeaders().getFirst(name);
    }

    String parameter(String name) {
        return optionalParameter(name).orElseThrow(() -> malformed("It lacks the parameter " + name + "."));
    }

    Optional<String> optionalParameter(String name) {
        return Stream.of(Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "")
                        .split("&"))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), StandardCharsets.UTF_8))
                .findFirst();
    }

    long numberParameter(String name) {
        try {
            return Long.parseLong(parameter(name));
        } catch (NumberFormatException e) {
            throw malformed("The parameter " + name + " is not a whole number.");
        }
    }

    <T> T body(Class<T> type, int limit) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(limit + 1);
        if (body.length > limit) {
            // A browser that is still sending would miss the answer.
            IOUtils.consume(exchange.getRequestBody());
            throw new WeirException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The request is larger than " + FileUtils.byteCountToDisplaySize(limit) + ".");
        }
        try {
            T value = JSON.readValue(body, type);
            if (value != null) {
                return value;
            }
        } catch (JsonProcessingException e) {
            // Jackson's message would quote the body, which may hold a password.
        }
        throw malformed("Its body is not the JSON that " + path() + " takes.");
    }

    /** Empty, which names no session, if none was sent. */
    String token() {
        String header = Objects.requireNonNullElse(header("Authorization"), "");
        return header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? header.substring(BEARER.length()).strip()
                : "";
    }

    Credentials basicCredentials() {
        return Credentials.fromHeader(header("Authorization"))
                .orElseThrow(() -> new WeirException(
                        ErrorCode.NOT_AUTHENTICATED, "Send a PostgreSQL role and its password as basic credentials."));
    }

    private static WeirException malformed(String detail) {
        return new WeirException(ErrorCode.INVALID_VALUE, "The request is malformed.").withDetail(detail);
    }
}
