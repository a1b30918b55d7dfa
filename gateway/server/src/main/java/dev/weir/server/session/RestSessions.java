package dev.weir.server.session;

import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.gateway.api.session.SessionHandle;

/** How the REST endpoint opens sessions, and finds whose a session is. */
public interface RestSessions {
    /** @param settings Flink's clients send their whole configuration; only what any role may set is taken */
    SessionHandle open(String role, Map<String, String> settings, RestClient client);

    Optional<RestClient> clientOf(SessionHandle session);

    void closeSession(SessionHandle session);
}
