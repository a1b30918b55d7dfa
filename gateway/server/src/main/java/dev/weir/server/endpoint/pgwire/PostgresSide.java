package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.endpoint.pgwire.Relay.Action;
import dev.weir.server.endpoint.pgwire.Relay.Body;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Encoding;

/** Follows the state of a client's own PostgreSQL session from its replies. It runs on the event loop. */
final class PostgresSide implements Relay.Policy {
    private static final int AUTHENTICATED = 0;
    private static final int SASL_MECHANISMS = 10;
    private static final Set<String> DISCARDS = Set.of("DISCARD ALL", "DISCARD TEMP");

    /**
     * What came back for messages of Weir's own.
     *
     * @param failed also true for an error that went to the client
     */
    record Reply(List<Message> hidden, boolean failed) {}

    /**
     * @param hiddenTypes the messages that the client must not see, a letter each
     * @param inBatch whether it ends with the last reply of an open batch, and not with a Ready
     */
    private record Wait(String hiddenTypes, boolean inBatch, List<Message> hidden, CompletableFuture<Reply> done) {}

    private final PostgresEndpoint endpoint;
    private final Channel client;
    private final Channel server;
    private final Runnable resumeClient;
    private final List<Runnable> releases = new ArrayList<>();
    private final CompletableFuture<byte[]> cancelKey = new CompletableFuture<>();
    private volatile Charset charset = StandardCharsets.UTF_8;
    private volatile char transactionStatus = Backend.IDLE;
    private @Nullable Wait wait;
    private boolean challenged;
    private boolean signedIn;
    private boolean copyingIn;
    private boolean failed;
    private volatile boolean unsynced;
    private volatile int discards;
    /** How many messages of the open batch have yet to be answered. */
    private int completionsOwed;

    private int readiesOwed = 1;
    private int syncsSinceExecute;

    PostgresSide(PostgresEndpoint endpoint, Channel client, Channel server, Runnable resumeClient) {
        this.endpoint = endpoint;
        this.client = client;
        this.server = server;
        this.resumeClient = resumeClient;
    }

    boolean isSignedIn() {
        return signedIn;
    }

    boolean isCopyingIn() {
        return copyingIn;
    }

    /** The client's encoding. Any thread may ask. */
    Charset charset() {
        return charset;
    }

    /** Any thread may ask. */
    char transactionStatus() {
        return transactionStatus;
    }

    /** Whether a batch has begun that no Sync has ended. Any thread may ask. */
    boolean isInBatch() {
        return unsynced;
    }

    /** How often the session has discarded its temporary tables. Any thread may ask. */
    int discards() {
        return discards;
    }

    void onCancelKey(Consumer<byte[]> action) {
        cancelKey.thenAccept(action);
    }

    /** Keeps count of the Ready messages to come, so that it is known when PostgreSQL has answered everything. */
    void notePassed(char type) {
        switch (type) {
            case Frontend.QUERY, Frontend.FUNCTION_CALL, Frontend.SYNC -> {
                readiesOwed++;
                completionsOwed = 0;
                syncsSinceExecute = type == Frontend.SYNC ? syncsSinceExecute + 1 : 0;
                unsynced = false;
            }
            case Frontend.PARSE, Frontend.BIND, Frontend.DESCRIBE, Frontend.EXECUTE, Frontend.CLOSE -> {
                completionsOwed++;
                syncsSinceExecute = type == Frontend.EXECUTE ? 0 : syncsSinceExecute;
                unsynced = true;
            }
            case Frontend.COPY_DONE, Frontend.COPY_FAIL -> {
                // PostgreSQL ignores a Sync that arrives during COPY.
                if (syncsSinceExecute > 0) {
                    readiesOwed = Math.max(0, readiesOwed - syncsSinceExecute);
                    completionsOwed = 1;
                    unsynced = true;
                }
                syncsSinceExecute = 0;
            }
            default -> {}
        }
    }

    /** Completes once all that the client has sent has been answered. An open batch stays open. */
    void drain(CompletableFuture<Reply> done) {
        exchange(unsynced ? List.of(Frontend.flush()) : List.of(), "", done);
    }

    /** @param requests ending with a Flush, or with one that PostgreSQL answers with Ready */
    void exchange(List<Message> requests, String hiddenTypes, CompletableFuture<Reply> done) {
        requests.forEach(this::send);
        boolean inBatch =
                requests.isEmpty() || requests.get(requests.size() - 1).type() == Frontend.FLUSH;
        wait = new Wait(hiddenTypes, inBatch, new ArrayList<>(), done);
        endWaitIfAnswered(failed);
    }

    /** After an error, PostgreSQL answers nothing more of its batch. */
    private void endWaitIfAnswered(boolean hasFailed) {
        Wait current = wait;
        if (current != null && readiesOwed == 0 && (!current.inBatch || completionsOwed == 0 || hasFailed)) {
            wait = null;
            current.done.complete(new Reply(current.hidden, hasFailed));
        }
    }

    /** Runs {@code action} once all that has been passed on so far has left for PostgreSQL, or never will. */
    void whenSent(Runnable action) {
        server.eventLoop()
                .execute(() -> server.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(sent -> action.run()));
    }

    void send(Message request) {
        notePassed(request.type());
        server.writeAndFlush(request.encode(), server.voidPromise());
    }

    void reply(Message message) {
        client.writeAndFlush(message.encode(), client.voidPromise());
    }

    /** Runs {@code release} once the session next has no transaction, and so no open portal. */
    void whenIdle(Runnable release) {
        releases.add(release);
    }

    /** Runs {@code action} on the event loop. Fails {@code done} instead if the connection has ended. */
    <T> void call(CompletableFuture<T> done, Runnable action) {
        ChannelFutureListener fail = closed -> done.completeExceptionally(new Dialogue.Ended());
        server.eventLoop().execute(() -> {
            server.closeFuture().addListener(fail);
            done.whenComplete((result, failure) -> server.closeFuture().removeListener(fail));
            if (server.isOpen()) {
                action.run();
            }
        });
    }

    void cancelWork() {
        if (signedIn
                && (readiesOwed > 0 || completionsOwed > 0)
                && server.isActive()
                && !server.eventLoop().isShuttingDown()) {
            onCancelKey(key -> endpoint.upstream.cancel(server.eventLoop(), key));
        }
    }

    void hangUp(Report reason) {
        client.writeAndFlush(reason.fatal().toMessage(charset).encode()).addListener(ChannelFutureListener.CLOSE);
        server.close();
    }

    @Override
    public Action decide(char type, int length, boolean whole, Body message) {
        switch (type) {
            case Backend.READY -> {
                if (!whole || wait != null) {
                    return Action.TAKE;
                }
                ready(message.view());
            }
            case Backend.COMMAND_COMPLETE -> {
                if (!whole) {
                    return Action.READ_WHOLE;
                }
                if (message.view().readByte() == 'D'
                        && DISCARDS.contains(message.view().readName())) {
                    discards = discards + 1;
                }
            }
            // These can come at any time. Taken whole, they can't be cut in two by a reply of Weir's own.
            case Backend.NOTICE,
                    Backend.NOTIFICATION,
                    Backend.PARAMETER_STATUS,
                    Backend.AUTHENTICATION,
                    Backend.CANCEL_KEY -> {
                return Action.TAKE;
            }
            case Backend.ERROR -> failed = true;
            case Backend.COPY_IN -> {
                copyingIn = true;
                server.eventLoop().execute(resumeClient);
            }
            default -> {}
        }
        boolean ends = type == Backend.ERROR || Backend.completes(type);
        if (wait != null && (ends || wait.hiddenTypes.indexOf(type) >= 0)) {
            return Action.TAKE;
        }
        noteReply(type);
        return Action.PASS;
    }

    private void noteReply(char type) {
        if (readiesOwed == 0 && Backend.completes(type)) {
            completionsOwed--;
        }
    }

    @Override
    public void take(Message message) {
        Wait current = wait;
        boolean hidden = current != null && current.hiddenTypes.indexOf(message.type()) >= 0;
        if (!hidden) {
            client.write(
                    (message.type() == Backend.AUTHENTICATION ? checkAuthentication(message) : message).encode(),
                    client.voidPromise());
        }
        if (message.type() == Backend.CANCEL_KEY) {
            cancelKey.complete(message.readRest());
        } else if (message.type() == Backend.PARAMETER_STATUS
                && message.readName().equals("client_encoding")) {
            String name = message.readName();
            charset = name.equals("SQL_ASCII")
                    ? StandardCharsets.UTF_8
                    : Charset.forName(Encoding.getDatabaseEncoding(name).name());
        } else if (message.type() == Backend.READY) {
            // An error counts against the client's batch only if Weir's own Sync has ended that batch.
            boolean hasFailed = failed && hidden;
            ready(message);
            endWaitIfAnswered(hasFailed);
        } else {
            if (current != null && hidden) {
                current.hidden.add(message);
            }
            noteReply(message.type());
            endWaitIfAnswered(failed);
        }
    }

    private void ready(Message ready) {
        transactionStatus = ready.readByte();
        readiesOwed = Math.max(0, readiesOwed - 1);
        failed = false;
        copyingIn = false;
        if (transactionStatus == Backend.IDLE && !releases.isEmpty()) {
            release();
        }
        if (!signedIn) {
            signedIn = true;
            server.eventLoop().execute(resumeClient);
        }
    }

    private Message checkAuthentication(Message authentication) {
        int kind = authentication.readInt();
        if (kind == AUTHENTICATED && !challenged && !ClientSide.isLocal(client)) {
            // PostgreSQL's trust was in Weir's address, not in this client's.
            throw new WeirException(ErrorCode.NOT_AUTHENTICATED, "Connections from other machines need a password.")
                    .withHint("Have PostgreSQL's pg_hba.conf ask for one on connections from Weir.");
        }
        challenged = true;
        if (kind != SASL_MECHANISMS || Handshake.isEncrypted(client)) {
            return authentication;
        }
        // Clients refuse an offer of channel binding over a connection without TLS.
        Message offer = new Message(Backend.AUTHENTICATION).putInt(kind);
        while (authentication.hasMore()) {
            String mechanism = authentication.readName();
            if (!mechanism.endsWith("-PLUS")) {
                offer.putName(mechanism);
            }
        }
        return offer;
    }

    private void release() {
        releases.forEach(endpoint.workers::execute);
        releases.clear();
    }

    @Override
    public void failed(Throwable cause) {
        hangUp(Report.of(cause));
    }

    @Override
    public void closed() {
        release();
    }
}
