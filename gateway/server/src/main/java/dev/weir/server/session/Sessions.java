package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.access.Role;
import dev.weir.server.access.SettingRules;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.flink.table.gateway.api.config.SqlGatewayServiceConfigOptions;
import org.apache.flink.table.gateway.api.session.SessionEnvironment;
import org.apache.flink.table.gateway.api.session.SessionHandle;
import org.apache.flink.table.gateway.api.utils.SqlGatewayException;
import org.apache.flink.table.gateway.service.session.Session;
import org.apache.flink.table.gateway.service.session.SessionManager;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;

/** The open sessions. Each belongs to one role, so Flink's own way of opening one is closed. */
final class Sessions implements SessionManager, RestSessions {
    /** A session, and the context that Flink keeps to itself. */
    record Open(Session session, WeirSessionContext context) {}

    private static final int DEFAULT_MAX_SESSIONS = 500;

    /** The planner recurses once for each operator in a chain of them. */
    private static final long STACK_BYTES = 16L << 20;

    private final Services services;
    private final int maxSessions;
    private final Map<SessionHandle, Open> open = new ConcurrentHashMap<>();
    private final ExecutorService workers = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(null, work, "weir-statement", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new ExecutorThreadFactory("weir-sessions"));

    Sessions(Services services) {
        this.services = services;
        maxSessions = services.settings()
                .getOptional(SqlGatewayServiceConfigOptions.SQL_GATEWAY_SESSION_MAX_NUM)
                .orElse(DEFAULT_MAX_SESSIONS);
    }

    @Override
    public void start() {
        Duration idle = services.settings().get(SqlGatewayServiceConfigOptions.SQL_GATEWAY_SESSION_IDLE_TIMEOUT);
        long every = services.settings()
                .get(SqlGatewayServiceConfigOptions.SQL_GATEWAY_SESSION_CHECK_INTERVAL)
                .toMillis();
        if (!idle.isZero() && every > 0) {
            timer.scheduleWithFixedDelay(() -> closeIdle(idle), every, every, TimeUnit.MILLISECONDS);
        }
    }

    /** @param client null for a session that ends with its client's connection */
    synchronized Open open(String role, String schema, @Nullable RestClient client) {
        if (maxSessions > 0 && open.size() >= maxSessions) {
            throw new WeirException(
                            ErrorCode.TOO_MANY_CONNECTIONS,
                            "Weir already has its " + maxSessions + " Flink sessions open.")
                    .withHint("Close some, or raise -Dsql-gateway.session.max-num.");
        }
        WeirSessionContext context = WeirSessionContext.create(services, role, schema, client, workers);
        Open opened = new Open(new Session(context), context);
        open.put(context.getSessionId(), opened);
        return opened;
    }

    @Override
    public SessionHandle open(String role, Map<String, String> settings, RestClient client) {
        Role standing = Role.load(services.store(), Role.oidOf(services.store(), role));
        Map<String, String> taken = new HashMap<>(settings);
        taken.keySet().removeIf(key -> !SettingRules.isOpen(key));
        taken.forEach((key, value) -> SettingRules.check(standing, key, value));
        WeirSessionContext context = open(role, "public", client).context();
        taken.forEach(context::set);
        return context.getSessionId();
    }

    @Override
    public Optional<RestClient> clientOf(SessionHandle session) {
        return find(session).map(found -> found.context().restClient());
    }

    private Optional<Open> find(SessionHandle handle) {
        return Optional.ofNullable(open.get(handle));
    }

    @Override
    public Session getSession(SessionHandle handle) {
        Session session = find(handle)
                .orElseThrow(() -> new WeirException(ErrorCode.WRONG_STATE, "The session has ended."))
                .session();
        session.touch();
        return session;
    }

    @Override
    public Session openSession(SessionEnvironment environment) {
        throw new SqlGatewayException("A session needs a role.");
    }

    @Override
    public void closeSession(SessionHandle handle) {
        Open closing = open.remove(handle);
        if (closing != null) {
            closing.session().close();
        }
    }

    /** A REST client has no connection whose end would tell that it has gone. */
    private void closeIdle(Duration idle) {
        long cutoff = System.currentTimeMillis() - idle.toMillis();
        open.forEach((handle, each) -> {
            if (each.context().restClient() != null && each.session().getLastAccessTime() < cutoff) {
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
