package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.access.Role;
import dev.weir.server.command.Commands;
import dev.weir.server.planning.PlanningContext;
import dev.weir.server.planning.SessionState;
import dev.weir.server.sql.FlinkNames;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.table.gateway.api.config.SqlGatewayServiceConfigOptions;

/** Opens sessions, up to a limit for all endpoints together. */
public final class Sessions {
    private static final int DEFAULT_MAX_SESSIONS = 500;

    private final PlanningContext context;
    private final Commands commands;
    private final FlinkNames names;
    private final int maxSessions;
    private final Set<FlinkSession> open = ConcurrentHashMap.newKeySet();

    public Sessions(PlanningContext context, Commands commands, FlinkNames names) {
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
        if (maxSessions > 0 && open.size() >= maxSessions) {
            throw new WeirException(
                            ErrorCode.TOO_MANY_CONNECTIONS,
                            "Weir already has its " + maxSessions + " Flink sessions open.")
                    .withHint("Close some, or raise -Dsql-gateway.session.max-num.");
        }
        SessionState state = new SessionState(context, Role.oidOf(context.store(), role), schema);
        FlinkSession session = new FlinkSession(state, commands, names, forFlinkClient, open::remove);
        open.add(session);
        return session;
    }
}
