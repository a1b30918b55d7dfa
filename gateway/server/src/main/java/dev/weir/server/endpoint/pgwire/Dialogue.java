package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.endpoint.pgwire.PostgresSide.Reply;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lets a worker thread talk, in turn, to the client and on the client's own PostgreSQL session. Calls block. */
final class Dialogue {
    /** Weir's own prepared statement and portal, named so that the client's unnamed ones are left alone. */
    static final String OWN = "weir$own";

    private static final String HOUSEKEEPING =
            "" + Backend.READY + Backend.ERROR + Backend.PARSE_COMPLETE + Backend.CLOSE_COMPLETE;
    private static final String EVERYTHING = HOUSEKEEPING
            + Backend.BIND_COMPLETE
            + Backend.ROW_DESCRIPTION
            + Backend.DATA_ROW
            + Backend.COMMAND_COMPLETE;

    /** There is nothing more to answer: the connection has closed, or the client has been told that its batch failed. */
    static final class Ended extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final PostgresSide postgres;
    private boolean forwardedQuery;

    Dialogue(PostgresSide postgres) {
        this.postgres = postgres;
    }

    Charset charset() {
        return postgres.charset();
    }

    /** As of the last Ready, so an open batch may since have changed it. */
    char transactionStatus() {
        return postgres.transactionStatus();
    }

    int discards() {
        return postgres.discards();
    }

    /**
     * Handles one client message after all earlier ones, and tells the client if it fails.
     *
     * @return false if it failed, or if an earlier message of its batch had
     */
    boolean answer(boolean isQuery, Runnable handler) {
        try {
            CompletableFuture<Reply> drained = new CompletableFuture<>();
            // PostgreSQL ignores all that follows an error in a batch, even a Query.
            if (await(drained, () -> postgres.drain(drained)).failed()) {
                return false;
            }
            forwardedQuery = false;
            boolean succeeded = attempt(handler);
            if (isQuery && !forwardedQuery) {
                reply(Backend.ready(transactionStatus()));
            }
            return succeeded || isQuery;
        } catch (Ended e) {
            return false;
        }
    }

    private boolean attempt(Runnable handler) {
        try {
            handler.run();
            return true;
        } catch (Ended e) {
            return false;
        } catch (RuntimeException | Error e) {
            Report report = Report.of(e);
            if (report.isFatal()) {
                run(() -> postgres.hangUp(report));
                throw new Ended();
            }
            if (postgres.isInBatch() || transactionStatus() == Backend.IN_TRANSACTION) {
                // Any error dooms its transaction, but only PostgreSQL can mark it so.
                exchange(
                        List.of(Frontend.parse(OWN, "Weir refused a statement", List.of(), charset()), Frontend.sync()),
                        EVERYTHING);
            }
            reply(report.toMessage(charset()));
            return false;
        }
    }

    /** Ends any open batch, which commits it unless it lies in a transaction block. */
    void endBatch() {
        if (postgres.isInBatch()
                && exchange(List.of(Frontend.sync()), "" + Backend.READY).failed()) {
            throw new Ended();
        }
    }

    void reply(Message message) {
        run(() -> postgres.reply(message));
    }

    /** Sends a message as if the client had. */
    void forward(Message message) {
        forwardedQuery |= Frontend.getsReady(message.type());
        run(() -> postgres.send(message));
    }

    /** Runs {@code release} once what has been forwarded is done with. */
    void whenIdle(Runnable release) {
        run(() -> postgres.whenIdle(release));
    }

    /** Runs SQL whose results go to the client. {@code adjust} fits an error to the text that the client sent. */
    void query(String sql, UnaryOperator<Report> adjust) {
        raiseError(exchange(List.of(Frontend.query(sql, charset())), HOUSEKEEPING), adjust);
    }

    /** Makes {@code sql} the statement named {@link #OWN}, and sends {@code more}, whose replies go to the client. */
    void prepare(String sql, List<Integer> parameterTypes, Message... more) {
        raiseError(inBatch(withPrepared(sql, parameterTypes, more), HOUSEKEEPING), Report::withoutPosition);
    }

    /** Puts another statement in the place of one that the client has prepared. */
    void replace(String name, Message parse) {
        raiseError(inBatch(List.of(Frontend.closeStatement(name), parse), HOUSEKEEPING), report -> report);
    }

    /** The one row of a query that the client does not see. It leaves an open batch open. */
    List<@Nullable String> row(String sql, List<Integer> parameterTypes, byte[] parameters) {
        Message bind = Frontend.bind(OWN, OWN, parameters, Frontend.textResults());
        Message close = new Message(Frontend.CLOSE).putByte(Frontend.PORTAL).putName(OWN);
        Reply reply = inBatch(
                withPrepared(sql, parameterTypes, bind, Frontend.execute(OWN), close, Frontend.closeStatement(OWN)),
                EVERYTHING);
        raiseError(reply, Report::withoutPosition);
        return lastRow(reply);
    }

    List<@Nullable String> row(String sql) {
        return row(sql, List.of(), Frontend.noParameters());
    }

    /** The last row that statements give in a transaction that is then rolled back; empty if one of them fails. */
    Optional<List<@Nullable String>> dryRun(List<String> statements) {
        String hidden = EVERYTHING + Backend.NOTICE;
        Reply reply = exchange(
                List.of(Frontend.query("BEGIN; " + String.join("; ", statements) + "; ROLLBACK", charset())), hidden);
        if (transactionStatus() != Backend.IDLE) {
            exchange(List.of(Frontend.query("ROLLBACK", charset())), hidden);
        }
        return reply.failed() ? Optional.empty() : Optional.of(lastRow(reply));
    }

    private static List<@Nullable String> lastRow(Reply reply) {
        Message row = reply.hidden().stream()
                .filter(message -> message.type() == Backend.DATA_ROW)
                .reduce((earlier, later) -> later)
                .orElseThrow(Dialogue::outOfStep);
        List<@Nullable String> values = new ArrayList<>();
        for (int left = row.readShort(); left > 0; left--) {
            byte[] value = row.readValue();
            values.add(value == null ? null : new String(value, StandardCharsets.US_ASCII));
        }
        return values;
    }

    static Report.Raised outOfStep() {
        return new Report.Raised(Report.of(new WeirException(
                        ErrorCode.PROTOCOL_VIOLATION,
                        "The client's messages came in an order that the protocol does not allow."))
                .fatal());
    }

    private List<Message> withPrepared(String sql, List<Integer> parameterTypes, Message... more) {
        List<Message> requests = new ArrayList<>();
        requests.add(Frontend.closeStatement(OWN));
        requests.add(Frontend.parse(OWN, sql, parameterTypes, charset()));
        requests.addAll(List.of(more));
        return requests;
    }

    private void raiseError(Reply reply, UnaryOperator<Report> adjust) {
        for (Message message : reply.hidden()) {
            if (message.type() == Backend.ERROR) {
                throw new Report.Raised(adjust.apply(Report.read(message, charset())));
            }
        }
    }

    /** Sends the requests as part of the client's open batch, or else as a batch of their own. */
    private Reply inBatch(List<Message> requests, String hiddenTypes) {
        List<Message> ended = new ArrayList<>(requests);
        ended.add(postgres.isInBatch() ? Frontend.flush() : Frontend.sync());
        return exchange(ended, hiddenTypes);
    }

    private Reply exchange(List<Message> requests, String hiddenTypes) {
        CompletableFuture<Reply> done = new CompletableFuture<>();
        return await(done, () -> postgres.exchange(requests, hiddenTypes, done));
    }

    private void run(Runnable action) {
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        await(done, () -> {
            action.run();
            done.complete(true);
        });
    }

    private <T> T await(CompletableFuture<T> done, Runnable action) {
        try {
            postgres.call(done, action);
            return done.join();
        } catch (CompletionException | RejectedExecutionException e) {
            throw new Ended();
        }
    }
}
