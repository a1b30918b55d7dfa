package dev.weir.server.endpoint.console;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.access.Login;
import dev.weir.server.metrics.Readiness;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The HTTP port: the console, metrics and health checks. It is a client of Weir's own PostgreSQL endpoint, logged in as
 * the role that asks, so it can show and do only what that role could with psql.
 */
public final class Console implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Console.class);
    private static final int MAX_CONNECTIONS = 512;

    static {
        // The JDK's server takes its limits only this way, once.
        Map.of(
                        "sun.net.httpserver.maxReqTime", "30",
                        "sun.net.httpserver.nodelay", "true",
                        "jdk.httpserver.maxConnections", String.valueOf(MAX_CONNECTIONS))
                .forEach(System.getProperties()::putIfAbsent);
    }

    private final HttpServer server;
    private final SiteGuard guard;
    private final ConsoleSessions sessions = new ConsoleSessions(System::nanoTime);
    private final Routes routes;
    /** A thread for each connection, so that long statements never keep a health check or a cancel waiting. */
    private final ThreadPoolExecutor workers = new ThreadPoolExecutor(
            MAX_CONNECTIONS,
            MAX_CONNECTIONS,
            5,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new ExecutorThreadFactory("weir-http"));

    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(new ExecutorThreadFactory("weir-http-sweeper"));

    /** @param url that of Weir's own PostgreSQL endpoint, on the same host */
    public Console(String host, int port, String url, Readiness readiness) {
        server = listen(host, port);
        InetAddress address = server.getAddress().getAddress();
        guard = new SiteGuard(host, address.isLoopbackAddress());
        routes = new Routes(credentials -> new Login(url, address, credentials), sessions, readiness);
        workers.allowCoreThreadTimeOut(true);
        server.createContext("/", this::serve);
        server.setExecutor(workers);
        server.start();
        sweeper.scheduleWithFixedDelay(sessions::endExpired, 1, 1, TimeUnit.MINUTES);
    }

    private static HttpServer listen(String host, int port) {
        try {
            return HttpServer.create(new InetSocketAddress(host, port), 0);
        } catch (IOException e) {
            throw new WeirException(ErrorCode.IN_USE, "The console cannot listen on " + host + ":" + port + ".", e)
                    .withDetail(e.getMessage())
                    .withHint("Choose another port with --http-port; 0 picks a free one.");
        }
    }

    public int port() {
        return server.getAddress().getPort();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            SiteGuard.protect(exchange.getResponseHeaders());
            answer(new Request(exchange)).send(exchange);
        }
    }

    private Response answer(Request request) throws IOException {
        try {
            guard.check(request);
            return routes.answer(request);
        } catch (WeirException | SQLException e) {
            return Response.refusal(e);
        } catch (RuntimeException e) {
            LOG.error("The console failed on {}", request.path(), e);
            return Response.refusal(new WeirException(ErrorCode.INTERNAL, "The console failed; Weir's log says why."));
        }
    }

    @Override
    public void close() {
        server.stop(0);
        sweeper.shutdownNow();
        sessions.endAll();
        workers.shutdownNow();
    }
}
