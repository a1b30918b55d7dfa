package dev.weir.server.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.pgwire.PostgresSide.Reply;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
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
    private static final String EVERYTHING =
            HOUSEKEEPING + Backend.BIND_COMPLETE + Backend.DATA_ROW + Backend.COMMAND_COMPLETE;

    /** The connection has closed, so there is nobody to answer. */
    static final class Ended extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final PostgresSide postgres;

    Dialogue(PostgresSide postgres) {
        this.postgres = postgres;
    }

    Charset charset() {
        return postgres.charset();
    }

    char transactionStatus() {
        return postgres.transactionStatus();
    }

    /**
     * Handles one client message after all earlier ones, and tells the client if it fails.
     *
     * @return false if it failed, or if an earlier message of its batch had
     */
    boolean answer(boolean endsWithReady, Runnable handler) {
        try {
            CompletableFuture<Reply> settled = new CompletableFuture<>();
            boolean succeeded = !await(settled, () -> postgres.settle(settled)).failed() && attempt(handler);
            if (endsWithReady) {
                reply(Backend.ready(transactionStatus()));
            }
            return succeeded;
        } catch (Ended e) {
            return false;
        }
    }

    private boolean attempt(Runnable handler) {
        try {
            handler.run();
            return true;
        } catch (Ended e) {
            throw e;
        } catch (RuntimeException | Error e) {
            Report report = Report.of(e);
            if (report.isFatal()) {
                run(() -> postgres.hangUp(report));
                throw new Ended();
            }
            reply(report.toMessage(charset()));
            if (transactionStatus() == Backend.IN_TRANSACTION) {
                // Any error dooms its transaction, but only PostgreSQL can mark it so.
                exchange(
                        List.of(Frontend.query("DO 'BEGIN RAISE ''Weir refused a statement''; END'", charset())),
                        EVERYTHING);
            }
            return false;
        }
    }

    void reply(Message message) {
        run(() -> postgres.reply(message));
    }

    /** Sends a message as if the client had. */
    void forward(Message message) {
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
        raiseError(exchange(withPrepared(sql, parameterTypes, more), HOUSEKEEPING), Report::withoutPosition);
    }

    /** The one row of a query that the client does not see. */
    List<@Nullable String> row(String sql, List<Integer> parameterTypes, byte[] parameters) {
        Message bind = Frontend.bind(OWN, OWN, parameters, Frontend.textResults());
        Message close = new Message(Frontend.CLOSE).putByte(Frontend.PORTAL).putName(OWN);
        Reply reply = exchange(withPrepared(sql, parameterTypes, bind, Frontend.execute(OWN), close), EVERYTHING);
        raiseError(reply, Report::withoutPosition);
        Message row = reply.hidden().stream()
                .filter(message -> message.type() == Backend.DATA_ROW)
                .findFirst()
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
        requests.add(Frontend.sync());
        return requests;
    }

    private void raiseError(Reply reply, UnaryOperator<Report> adjust) {
        for (Message message : reply.hidden()) {
            if (message.type() == Backend.ERROR) {
                throw new Report.Raised(adjust.apply(Report.read(message, charset())));
            }
        }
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
