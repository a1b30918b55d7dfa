package dev.weir.server.endpoint.rest;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.SqlText;
import dev.weir.server.access.Credentials;
import dev.weir.server.access.Login;
import dev.weir.server.session.Answer;
import dev.weir.server.session.Outcome;
import dev.weir.server.session.RestClient;
import dev.weir.server.session.Statements;
import dev.weir.server.sql.Route;
import dev.weir.server.sql.Router;
import dev.weir.server.sql.SessionEffects;
import dev.weir.server.sql.Splitter;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.gateway.api.operation.OperationHandle;
import org.apache.flink.table.gateway.service.result.ResultFetcher;
import org.apache.flink.table.utils.EncodingUtils;
import org.jspecify.annotations.Nullable;

/** Routes one REST client's statements, between its Flink session and its own PostgreSQL connection. */
final class RestSession implements RestClient {
    private final String role;
    private final Credentials credentials;
    private final Login login;
    private final boolean needsHeader;
    private final UserConnection postgres;
    private final Router router;
    private @Nullable String postgresSchema;

    RestSession(
            String role,
            Credentials credentials,
            Login login,
            boolean needsHeader,
            UserConnection postgres,
            Router router) {
        this.role = role;
        this.credentials = credentials;
        this.login = login;
        this.needsHeader = needsHeader;
        this.postgres = postgres;
        this.router = router;
    }

    boolean accepts(Optional<Credentials> header) {
        return header.map(credentials::matches).orElse(!needsHeader);
    }

    boolean isSignedOut() {
        return login.hasEnded();
    }

    @Override
    public synchronized ResultFetcher execute(OperationHandle handle, String text, Statements flink) {
        try {
            login.confirm();
            List<Splitter.Statement> statements = Splitter.split(text);
            if (statements.size() != 1) {
                throw new WeirException(ErrorCode.SYNTAX_ERROR, "Send one statement at a time.");
            }
            String sql = statements.get(0).sql();
            if (postgresSchema == null) {
                followPostgres(flink);
            }
            if (router.route(sql, flink.currentSchema(), flink.temporaryNames()) == Route.FLINK) {
                return fetcherOf(handle, runInFlink(text, flink), flink.zone());
            }
            ResultFetcher result = runInPostgres(handle, sql, flink.zone());
            if (SessionEffects.discardsTemporaries(sql)) {
                flink.discardTemporaries();
            }
            followPostgres(flink);
            return result;
        } catch (WeirException e) {
            throw new RestError(e);
        }
    }

    /** Also makes sure that PostgreSQL has not ended the user's connection. */
    private Answer runInFlink(String sql, Statements flink) {
        if (postgres.inTransaction()) {
            throw new WeirException(ErrorCode.IN_TRANSACTION, "A Flink statement can't run inside a transaction.")
                    .withHint("Send COMMIT or ROLLBACK first.");
        }
        if (!followPostgres(flink).equals(role)) {
            throw new WeirException(
                            ErrorCode.PERMISSION_DENIED, "This session runs Flink statements only as \"" + role + "\".")
                    .withHint("Send RESET ROLE, or open a session as the other role.");
        }
        String before = flink.currentSchema();
        Answer answer = flink.run(sql);
        if (!flink.currentSchema().equals(before)) {
            postgres.run("SET search_path = " + SqlText.identifier(flink.currentSchema()));
            postgresSchema = flink.currentSchema();
        }
        return answer;
    }

    /** Follows PostgreSQL's current schema, and any reset of its settings, and returns the current role. */
    private String followPostgres(Statements flink) {
        if (postgres.inTransaction()) {
            return role;
        }
        UserConnection.Place place = postgres.place();
        if (place.wasReset()) {
            flink.run("RESET");
            postgres.setUp();
        }
        String schema = place.schema();
        if (schema != null && place.role().equals(role) && !schema.equals(postgresSchema)) {
            if (!schema.equals(flink.currentSchema())) {
                flink.run("USE " + EncodingUtils.escapeIdentifier(schema));
            }
            postgresSchema = schema;
        }
        return place.role();
    }

    private ResultFetcher fetcherOf(OperationHandle handle, Answer answer, ZoneId zone) {
        if (answer instanceof Answer.Listing listing) {
            return ResultFetcher.fromResults(handle, listing.schema(), listing.rows());
        } else if (answer instanceof Answer.Stream stream) {
            return QueryResult.fetcher(handle, stream.schema(), stream.rows(), stream.job(), zone);
        } else if (answer instanceof Answer.InPostgres rest) {
            Outcome.Rows rows = rest.statement();
            try {
                return runInPostgres(handle, rows.postgresQuery(), zone);
            } finally {
                rows.release().run();
            }
        }
        return done(handle);
    }

    private ResultFetcher runInPostgres(OperationHandle handle, String sql, ZoneId zone) {
        return postgres.run(sql)
                .map(rows -> new SpooledResult(rows).fetcher(handle, zone))
                .orElseGet(() -> done(handle));
    }

    private static ResultFetcher done(OperationHandle handle) {
        return ResultFetcher.fromTableResult(handle, TableResultInternal.TABLE_RESULT_OK, false);
    }

    @Override
    public void close() {
        postgres.close();
    }
}
