package dev.weir.server.endpoint.rest;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.SqlText;
import dev.weir.server.command.Answer;
import dev.weir.server.session.FlinkSession;
import dev.weir.server.sql.Route;
import dev.weir.server.sql.Router;
import dev.weir.server.sql.SessionEffects;
import dev.weir.server.sql.Splitter;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.gateway.api.operation.OperationHandle;
import org.apache.flink.table.gateway.service.result.ResultFetcher;
import org.jspecify.annotations.Nullable;

/** Routes one REST client's statements, between its Flink session and its own PostgreSQL connection. */
final class RestSession {
    private final String role;
    final Authenticator.Proof proof;
    final FlinkSession flink;
    final UserConnection postgres;
    private final Router router;
    private @Nullable String postgresSchema;

    /** As of the last time that no transaction was open. */
    private Set<String> postgresTemporaries = Set.of();

    RestSession(String role, Authenticator.Proof proof, FlinkSession flink, UserConnection postgres, Router router) {
        this.role = role;
        this.proof = proof;
        this.flink = flink;
        this.postgres = postgres;
        this.router = router;
    }

    /** @param settings those that hold for this statement alone */
    synchronized ResultFetcher execute(OperationHandle handle, String text, Map<String, String> settings) {
        try {
            proof.login().confirm();
            List<Splitter.Statement> statements = Splitter.split(text);
            if (statements.size() != 1) {
                throw new WeirException(ErrorCode.SYNTAX_ERROR, "Send one statement at a time.");
            }
            String sql = statements.get(0).sql();
            if (postgresSchema == null) {
                followPostgres();
            }
            if (router.confirm(sql, flink.currentSchema(), flink.temporaryNames(), postgresTemporaries)
                    == Route.FLINK) {
                return fetcherOf(handle, runInFlink(text, settings));
            }
            ResultFetcher result = runInPostgres(handle, sql);
            if (SessionEffects.discardsTemporaries(sql)) {
                flink.discardTemporaries();
            }
            followPostgres();
            return result;
        } catch (WeirException e) {
            throw new RestError(e);
        }
    }

    /** Also makes sure that PostgreSQL has not ended the user's connection. */
    private Answer runInFlink(String sql, Map<String, String> settings) {
        if (postgres.inTransaction()) {
            throw new WeirException(ErrorCode.IN_TRANSACTION, "A Flink statement can't run inside a transaction.")
                    .withHint("Send COMMIT or ROLLBACK first.");
        }
        if (!followPostgres().equals(role)) {
            throw new WeirException(
                            ErrorCode.PERMISSION_DENIED, "This session runs Flink statements only as \"" + role + "\".")
                    .withHint("Send RESET ROLE, or open a session as the other role.");
        }
        String before = flink.currentSchema();
        Answer answer = flink.run(sql, settings);
        if (!flink.currentSchema().equals(before)) {
            postgres.run("SET search_path = " + SqlText.identifier(flink.currentSchema()));
            postgresSchema = flink.currentSchema();
        }
        return answer;
    }

    /** Follows PostgreSQL's current schema, and any reset of its settings, and returns the current role. */
    private String followPostgres() {
        if (postgres.inTransaction()) {
            return role;
        }
        UserConnection.Identity identity = postgres.identity();
        postgresTemporaries = Set.copyOf(identity.temporaryTables());
        if (identity.wasReset()) {
            flink.run("RESET");
            postgres.setUp();
        }
        String schema = identity.schema();
        if (schema != null && identity.role().equals(role) && !schema.equals(postgresSchema)) {
            if (!schema.equals(flink.currentSchema())) {
                flink.use(schema);
            }
            postgresSchema = schema;
        }
        return identity.role();
    }

    private ResultFetcher fetcherOf(OperationHandle handle, Answer answer) {
        if (answer instanceof Answer.Listing listing) {
            return ResultFetcher.fromResults(handle, listing.schema(), listing.rows());
        } else if (answer instanceof Answer.Stream stream) {
            return QueryResult.fetcher(
                    handle, stream.schema(), stream.rows(), stream.rows().client(), zone());
        } else if (answer instanceof Answer.InPostgres rest) {
            try {
                return runInPostgres(handle, rest.sql());
            } finally {
                rest.release().run();
            }
        }
        return done(handle);
    }

    private ResultFetcher runInPostgres(OperationHandle handle, String sql) {
        return postgres.run(sql).map(rows -> rows.fetcher(handle, zone())).orElseGet(() -> done(handle));
    }

    private ZoneId zone() {
        return ZoneId.of(Configuration.fromMap(flink.settings()).get(TableConfigOptions.LOCAL_TIME_ZONE));
    }

    private static ResultFetcher done(OperationHandle handle) {
        return ResultFetcher.fromTableResult(handle, TableResultInternal.TABLE_RESULT_OK, false);
    }
}
