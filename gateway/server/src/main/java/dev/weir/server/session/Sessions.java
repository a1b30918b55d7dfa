package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.access.Role;
import dev.weir.server.command.Commands;
import dev.weir.server.planning.PlanningContext;
import dev.weir.server.planning.SessionState;
import dev.weir.server.sql.FlinkNames;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.table.gateway.api.config.SqlGatewayServiceConfigOptions;

/** Opens sessions, up to a limit for all endpoints together. */
public final class Sessions {
    private static final int DEFAULT_MAX_SESSIONS = 500;

    private final PlanningContext context;
    final Commands commands;
    final FlinkNames names;
    private final CompletableFuture<?> warmUp;
    private final int maxSessions;
    final Set<FlinkSession> open = ConcurrentHashMap.newKeySet();

    /** @param warmUp is waited for, since planning beside it would only do the same work twice */
    public Sessions(PlanningContext context, Commands commands, FlinkNames names, CompletableFuture<?> warmUp) {
        this.warmUp = warmUp;
        this.context = context;
        this.commands = commands;
        this.names = names;
        maxSessions = context.settings()
                .getOptional(SqlGatewayServiceConfigOptions.SQL_GATEWAY_SESSION_MAX_NUM)
                .orElse(DEFAULT_MAX_SESSIONS);
    }

    /**
     * @param role one that the caller has authenticated
     * @param forFlinkClient whether the client speaks Flink's protocol, and not PostgreSQL's
     */
    public synchronized FlinkSession open(String role, String schema, boolean forFlinkClient) {
        warmUp.join();
        if (maxSessions > 0 && open.size() >= maxSessions) {
            throw new WeirException(
                            ErrorCode.TOO_MANY_CONNECTIONS,
                            "Weir already has its " + maxSessions + " Flink sessions open.")
                    .withHint("Close some, or raise -Dsql-gateway.session.max-num.");
        }
        SessionState state = new SessionState(context, Role.oidOf(context.store(), role), schema);
        FlinkSession session = new FlinkSession(this, state, forFlinkClient);
        open.add(session);
        return session;
    }
}
