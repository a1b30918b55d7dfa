package dev.weir.server.endpoint.rest;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.session.FlinkSession;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.gateway.api.config.SqlGatewayServiceConfigOptions;
import org.apache.flink.table.gateway.api.session.SessionEnvironment;
import org.apache.flink.table.gateway.api.session.SessionHandle;
import org.apache.flink.table.gateway.api.utils.SqlGatewayException;
import org.apache.flink.table.gateway.service.session.Session;
import org.apache.flink.table.gateway.service.session.SessionManager;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;

/** The open sessions, as Flink's gateway finds them. Each belongs to a role, so Flink's way of opening one is shut. */
final class RestSessions implements SessionManager {
    private record Open(Session gateway, RestSession session) {}

    private final Configuration settings;
    private final Map<SessionHandle, Open> open = new ConcurrentHashMap<>();
    private final ExecutorService workers = FlinkSession.threads();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new ExecutorThreadFactory("weir-sessions"));

    RestSessions(Configuration settings) {
        this.settings = settings;
    }

    @Override
    public void start() {
        Duration idle = settings.get(SqlGatewayServiceConfigOptions.SQL_GATEWAY_SESSION_IDLE_TIMEOUT);
        long every = settings.get(SqlGatewayServiceConfigOptions.SQL_GATEWAY_SESSION_CHECK_INTERVAL)
                .toMillis();
        if (!idle.isZero() && every > 0) {
            timer.scheduleWithFixedDelay(() -> closeIdle(idle), every, every, TimeUnit.MILLISECONDS);
        }
    }

    SessionHandle add(RestSession session) {
        Session gateway = new Session(new GatewayContext(session, workers));
        open.put(gateway.getSessionHandle(), new Open(gateway, session));
        return gateway.getSessionHandle();
    }

    Optional<RestSession> find(SessionHandle handle) {
        return Optional.ofNullable(open.get(handle)).map(Open::session);
    }

    @Override
    public Session getSession(SessionHandle handle) {
        Open found = open.get(handle);
        if (found == null) {
            throw new WeirException(ErrorCode.WRONG_STATE, "The session has ended.");
        }
        found.gateway().touch();
        return found.gateway();
    }

    @Override
    public Session openSession(SessionEnvironment environment) {
        throw new SqlGatewayException("A session needs a role.");
    }

    @Override
    public void closeSession(SessionHandle handle) {
        Open closing = open.remove(handle);
        if (closing != null) {
            closing.gateway().close();
        }
    }

    /** A REST client has no connection whose end would tell that it has gone. */
    private void closeIdle(Duration idle) {
        long cutoff = System.currentTimeMillis() - idle.toMillis();
        open.forEach((handle, each) -> {
            if (each.gateway().getLastAccessTime() < cutoff) {
                workers.execute(() -> closeSession(handle));
            }
        });
    }

    @Override
    public void stop() {
        timer.shutdownNow();
        List.copyOf(open.keySet()).forEach(this::closeSession);
        workers.shutdownNow();
    }
}
