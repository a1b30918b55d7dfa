package dev.weir.server.endpoint.rest;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.access.Credentials;
import dev.weir.server.access.Login;
import dev.weir.server.session.FlinkSession;
import dev.weir.server.session.Sessions;
import dev.weir.server.sql.Router;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.flink.runtime.rest.handler.router.RoutedRequest;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpHeaderNames;
import org.apache.flink.table.gateway.api.session.SessionHandle;
import org.apache.flink.table.gateway.rest.message.session.SessionHandleIdPathParameter;
import org.apache.flink.util.IOUtils;

/**
 * Decides who a request is from. A session that was opened with an {@code Authorization} header needs the same one on
 * every request. Flink's JDBC driver can give credentials only when it opens a session, so there the session's random
 * handle stands for them, as a connection does in PostgreSQL.
 */
record Authenticator(
        RestSessions sessions, Sessions flink, Function<Credentials, Login> logins, Router router, Path folder) {
    /** How a session's client showed who it is. */
    record Proof(Credentials credentials, boolean inHeader, Login login) {
        boolean accepts(Optional<Credentials> header) {
            return header.map(credentials::matches).orElse(!inHeader);
        }
    }

    static Optional<Credentials> credentialsOf(RoutedRequest<?> request) {
        return Credentials.fromHeader(request.getRequest().headers().get(HttpHeaderNames.AUTHORIZATION));
    }

    SessionHandle open(Optional<Credentials> header, Map<String, String> properties) {
        Credentials credentials = header.orElseGet(
                () -> new Credentials(properties.getOrDefault("user", ""), properties.getOrDefault("password", "")));
        Login login = logins.apply(credentials);
        UserConnection connection = new UserConnection(login, folder);
        FlinkSession session = null;
        try {
            String role = connection.identity().role();
            session = flink.open(role, "public", true);
            session.adopt(properties);
            Proof proof = new Proof(credentials, header.isPresent(), login);
            return sessions.add(new RestSession(role, proof, session, connection, router));
        } catch (RuntimeException e) {
            IOUtils.closeAllQuietly(connection, session);
            throw e;
        }
    }

    <T> T admit(RoutedRequest<?> request, T handler) {
        new UserConnection(logins.apply(credentialsOf(request).orElseThrow(Credentials::refusal)), folder).close();
        return handler;
    }

    <T> T admitToSession(RoutedRequest<?> request, T handler) {
        Optional<Credentials> given = credentialsOf(request);
        Optional<Proof> session = handleOf(request).flatMap(sessions::find).map(found -> found.proof);
        if (session.isPresent() && session.get().accepts(given)) {
            if (session.get().login().hasEnded()) {
                sessions.closeSession(handleOf(request).orElseThrow());
                throw Login.signedOut();
            }
            return handler;
        }
        if (session.isPresent() && given.isEmpty()) {
            throw Credentials.refusal();
        }
        if (given.isPresent()) {
            admit(request, handler);
        }
        throw new WeirException(ErrorCode.UNDEFINED_OBJECT, "You have no such session; it may have expired.");
    }

    private static Optional<SessionHandle> handleOf(RoutedRequest<?> request) {
        try {
            String handle = request.getRouteResult().pathParams().getOrDefault(SessionHandleIdPathParameter.KEY, "");
            return Optional.of(new SessionHandle(UUID.fromString(handle)));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
