package dev.weir.server.endpoint.rest;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.StatementLimits;
import dev.weir.server.access.Credentials;
import dev.weir.server.access.Login;
import dev.weir.server.session.Sessions;
import dev.weir.server.sql.Router;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.rest.handler.RestHandlerSpecification;
import org.apache.flink.runtime.rest.handler.router.RoutedRequest;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandler;
import org.apache.flink.table.gateway.rest.SqlGatewayRestEndpoint;
import org.apache.flink.table.gateway.rest.header.operation.CancelOperationHeaders;
import org.apache.flink.table.gateway.rest.header.operation.CloseOperationHeaders;
import org.apache.flink.table.gateway.rest.header.operation.GetOperationStatusHeaders;
import org.apache.flink.table.gateway.rest.header.session.CloseSessionHeaders;
import org.apache.flink.table.gateway.rest.header.session.ConfigureSessionHeaders;
import org.apache.flink.table.gateway.rest.header.session.GetSessionConfigHeaders;
import org.apache.flink.table.gateway.rest.header.session.OpenSessionHeaders;
import org.apache.flink.table.gateway.rest.header.session.TriggerSessionHeartbeatHeaders;
import org.apache.flink.table.gateway.rest.header.statement.CompleteStatementHeaders;
import org.apache.flink.table.gateway.rest.header.statement.ExecuteStatementHeaders;
import org.apache.flink.table.gateway.rest.header.statement.FetchResultsHeaders;
import org.apache.flink.table.gateway.rest.header.util.GetApiVersionHeaders;
import org.apache.flink.table.gateway.rest.header.util.GetInfoHeaders;
import org.apache.flink.table.gateway.service.SqlGatewayServiceImpl;
import org.apache.flink.util.ConfigurationException;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;

/** Flink's gateway endpoint, with a check in front of each route. Routes that would start jobs past Weir are left out. */
public final class RestEndpoint extends SqlGatewayRestEndpoint {
    private static final Set<Class<?>> SESSION_ROUTES = Set.of(
            CloseSessionHeaders.class,
            ConfigureSessionHeaders.class,
            GetSessionConfigHeaders.class,
            TriggerSessionHeartbeatHeaders.class,
            GetOperationStatusHeaders.class,
            CancelOperationHeaders.class,
            CloseOperationHeaders.class,
            CompleteStatementHeaders.class,
            ExecuteStatementHeaders.class,
            FetchResultsHeaders.class);

    /** JSON may spend six bytes on a character. */
    private static final int MAX_REQUEST_BYTES = 8 * StatementLimits.MAX_CHARACTERS;

    private static final int MAX_REQUESTS = 256;

    private final RestSessions sessions;
    private final Authenticator authenticator;
    private final ExecutorService workers = new ThreadPoolExecutor(
            0, MAX_REQUESTS, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), new ExecutorThreadFactory("weir-rest"));

    private RestEndpoint(Configuration settings, RestSessions sessions, Authenticator authenticator)
            throws IOException, ConfigurationException {
        super(settings, new SqlGatewayServiceImpl(sessions));
        this.sessions = sessions;
        this.authenticator = authenticator;
    }

    /** @param settings the server's, of which Flink's {@code security.ssl.rest.*} turn on TLS */
    public static RestEndpoint listen(
            String host,
            int port,
            Configuration settings,
            Path folder,
            Sessions flink,
            String postgresUrl,
            Router router) {
        Configuration own = settings.clone()
                .set(RestOptions.ADDRESS, host)
                .set(RestOptions.BIND_ADDRESS, host)
                .set(RestOptions.BIND_PORT, Integer.toString(port))
                .set(RestOptions.SERVER_MAX_CONTENT_LENGTH, MAX_REQUEST_BYTES)
                .set(WebOptions.UPLOAD_DIR, folder.toString());
        RestSessions sessions = new RestSessions(settings);
        try {
            InetAddress address = InetAddress.getByName(host);
            Function<Credentials, Login> logins = credentials -> new Login(postgresUrl, address, credentials);
            var endpoint = new RestEndpoint(own, sessions, new Authenticator(sessions, flink, logins, router, folder));
            endpoint.start();
            return endpoint;
        } catch (Exception e) {
            throw new WeirException(ErrorCode.IN_USE, "Weir can't listen on " + host + ":" + port + " for REST.", e)
                    .withDetail(e.getMessage())
                    .withHint("Choose another port with --rest-port.");
        }
    }

    public int port() {
        return Objects.requireNonNull(getServerAddress()).getPort();
    }

    @Override
    protected List<Tuple2<RestHandlerSpecification, ChannelInboundHandler>> initializeHandlers(
            CompletableFuture<String> address) {
        var routes = new ArrayList<>(super.initializeHandlers(address));
        routes.forEach(route -> route.f1 = guarded(route.f0.getClass(), route.f1));
        routes.removeIf(route -> route.f1 == null);
        return routes;
    }

    /** Null for a route that is left out. */
    private @Nullable ChannelInboundHandler guarded(Class<?> route, ChannelInboundHandler stock) {
        if (route == OpenSessionHeaders.class) {
            return guard(request -> new OpenSession(service, responseHeaders, authenticator, request));
        } else if (route == GetInfoHeaders.class) {
            return guard(request -> authenticator.admit(request, stock));
        } else if (SESSION_ROUTES.contains(route)) {
            return guard(request -> authenticator.admitToSession(request, stock));
        }
        // Flink's JDBC driver asks this before it can give any credentials.
        return route == GetApiVersionHeaders.class ? stock : null;
    }

    private GuardedRoute guard(Function<RoutedRequest<?>, ChannelInboundHandler> check) {
        return new GuardedRoute(check, workers, responseHeaders);
    }

    /** Flink's would start a scheduler for its own kind of refresh. */
    @Override
    protected void startInternal() {
        sessions.start();
    }

    @Override
    public void stop() {
        closeAsync().join();
        workers.shutdownNow();
        sessions.stop();
    }
}
