package dev.weir.server.endpoint.rest;

import dev.weir.engine.error.WeirException;
import dev.weir.server.access.Credentials;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.runtime.rest.handler.HandlerRequest;
import org.apache.flink.runtime.rest.handler.router.RoutedRequest;
import org.apache.flink.runtime.webmonitor.NonLeaderRetrievalRestfulGateway;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandlerContext;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpRequest;
import org.apache.flink.table.gateway.api.SqlGatewayService;
import org.apache.flink.table.gateway.api.session.SessionHandle;
import org.apache.flink.table.gateway.rest.handler.session.OpenSessionHandler;
import org.apache.flink.table.gateway.rest.header.session.OpenSessionHeaders;
import org.apache.flink.table.gateway.rest.message.session.OpenSessionRequestBody;
import org.apache.flink.table.gateway.rest.message.session.OpenSessionResponseBody;
import org.apache.flink.table.gateway.rest.util.SqlGatewayRestAPIVersion;

/** Serves one request for a session, with the credentials in its header or its body. */
final class OpenSession extends OpenSessionHandler {
    private final Authenticator authenticator;
    private final Optional<Credentials> header;

    OpenSession(
            SqlGatewayService service,
            Map<String, String> headers,
            Authenticator authenticator,
            RoutedRequest<?> request) {
        super(service, headers, OpenSessionHeaders.getInstance());
        this.authenticator = authenticator;
        header = Authenticator.credentialsOf(request);
    }

    @Override
    protected CompletableFuture<Void> respondToRequest(
            ChannelHandlerContext channel,
            HttpRequest http,
            HandlerRequest<OpenSessionRequestBody> request,
            NonLeaderRetrievalRestfulGateway gateway) {
        try {
            return super.respondToRequest(channel, http, request, gateway);
        } catch (WeirException e) {
            GuardedRoute.refuse(channel, http, e, responseHeaders);
            return CompletableFuture.completedFuture(null);
        }
    }

    @Override
    protected CompletableFuture<OpenSessionResponseBody> handleRequest(
            SqlGatewayRestAPIVersion version, HandlerRequest<OpenSessionRequestBody> request) {
        Map<String, String> properties = new HashMap<>(
                Objects.requireNonNullElse(request.getRequestBody().getProperties(), Map.of()));
        properties.values().removeIf(Objects::isNull);
        SessionHandle session = authenticator.open(header, properties);
        return CompletableFuture.completedFuture(
                new OpenSessionResponseBody(session.getIdentifier().toString()));
    }
}
