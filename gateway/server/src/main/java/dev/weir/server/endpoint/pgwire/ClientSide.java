package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.endpoint.pgwire.Relay.Action;
import dev.weir.server.endpoint.pgwire.Relay.Body;
import io.netty.channel.Channel;
import java.net.InetSocketAddress;

/**
 * Decides, on the event loop, what becomes of each message from a client. Nearly all pass. One that may be Flink's goes
 * to a worker thread, and later messages wait until it has been answered.
 */
final class ClientSide implements Relay.Policy {
    /** For the messages that must be read whole. COPY data has no limit. */
    static final int MAX_STATEMENT_BYTES = 64 << 20;

    /** PostgreSQL's own limit. */
    private static final int MAX_PASSWORD_BYTES = 65_535;

    private final PostgresEndpoint endpoint;
    private final Channel client;
    private final Relay relay;
    private final PostgresSide postgres;
    private final Dialogue dialogue;
    private final FlinkSide flink;
    private final SimpleQueries simple;
    private final ExtendedQueries extended;
    /** What the message in hand has taken of the memory for large ones. */
    private int reserved;

    private boolean working;
    private boolean skippingToSync;
    private boolean saidGoodbye;

    private ClientSide(PostgresEndpoint endpoint, Channel client, Channel server) {
        this.endpoint = endpoint;
        this.client = client;
        relay = new Relay(client, server, this);
        postgres = new PostgresSide(endpoint, client, server, relay::resume);
        dialogue = new Dialogue(postgres);
        flink = new FlinkSide(endpoint.router, endpoint.sessions, dialogue);
        simple = new SimpleQueries(dialogue, flink);
        extended = new ExtendedQueries(dialogue, flink);
    }

    static void join(PostgresEndpoint endpoint, Channel client, Channel server) {
        ClientSide side = new ClientSide(endpoint, client, server);
        side.postgres.onCancelKey(key -> endpoint.onCancel(client, key, side.flink::cancel));
        client.config().setWriteBufferWaterMark(PostgresEndpoint.WRITE_BUFFER);
        server.config().setWriteBufferWaterMark(PostgresEndpoint.WRITE_BUFFER);
        server.pipeline().addLast(new Relay(server, client, side.postgres));
        client.pipeline().addLast(side.relay);
    }

    static boolean isLocal(Channel client) {
        return client.remoteAddress() instanceof InetSocketAddress address
                && address.getAddress().isLoopbackAddress();
    }

    @Override
    public Action decide(char type, int length, boolean whole, Body message) {
        if (!postgres.isSignedIn()) {
            return type == Frontend.PASSWORD && length <= MAX_PASSWORD_BYTES ? Action.PASS : Action.HOLD;
        }
        if (working) {
            boolean isCopy = type == Frontend.COPY_DATA || type == Frontend.COPY_DONE || type == Frontend.COPY_FAIL;
            return isCopy && postgres.isCopyingIn() ? Action.PASS : Action.HOLD;
        }
        if (type == Frontend.SYNC) {
            skippingToSync = false;
            extended.endBatch();
        } else if (type == Frontend.TERMINATE) {
            saidGoodbye = true;
        } else if (skippingToSync) {
            return Action.DROP;
        } else if (type == Frontend.QUERY
                || (type == Frontend.FUNCTION_CALL && postgres.isInBatch())
                || (extended.mustRead(type) && !(type == Frontend.BIND && extended.leavesAlone(message.view())))) {
            if (type == Frontend.BIND
                    && !whole
                    && !message.view().hasNames(2)
                    && message.view().size() < StatementMemory.UNCOUNTED_BYTES) {
                return Action.READ_WHOLE;
            }
            if (length > MAX_STATEMENT_BYTES || !reserve(length)) {
                work(type, () -> {
                    throw length > MAX_STATEMENT_BYTES ? tooLarge() : StatementMemory.exhausted();
                });
                return Action.DROP;
            }
            if (!whole) {
                return Action.READ_WHOLE;
            }
            if (Frontend.getsReady(type) && postgres.isInBatch()) {
                // PostgreSQL answers it only if the batch has not failed, which its replies have yet to tell.
                return Action.TAKE;
            }
            if (type == Frontend.QUERY) {
                extended.forgetUnnamed();
            }
            if (type == Frontend.QUERY ? simple.claims(message.view()) : extended.claims(message.view())) {
                return Action.TAKE;
            }
        }
        postgres.notePassed(type);
        release();
        return Action.PASS;
    }

    private boolean reserve(int length) {
        if (length <= StatementMemory.UNCOUNTED_BYTES || reserved > 0) {
            return true;
        }
        reserved = endpoint.memory.take(length) ? length : 0;
        return reserved > 0;
    }

    private void release() {
        int bytes = reserved;
        reserved = 0;
        if (bytes > 0) {
            postgres.whenSent(() -> endpoint.memory.giveBack(bytes));
        }
    }

    @Override
    public void take(Message message) {
        work(
                message.type(),
                switch (message.type()) {
                    case Frontend.QUERY -> () -> query(message);
                    case Frontend.FUNCTION_CALL -> () -> dialogue.forward(message);
                    default -> () -> extended.handle(message);
                });
    }

    private void query(Message query) {
        extended.forgetUnnamed();
        simple.run(query);
    }

    private void work(char type, Runnable handler) {
        working = true;
        endpoint.workers.execute(() -> {
            boolean succeeded = dialogue.answer(Frontend.getsReady(type), handler);
            client.eventLoop().execute(() -> {
                working = false;
                skippingToSync = !succeeded;
                release();
                relay.resume();
            });
        });
    }

    static WeirException tooLarge() {
        return new WeirException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The statement is larger than the limit of " + (MAX_STATEMENT_BYTES >> 20) + " MiB.")
                .withHint("Load rows with COPY, which has no limit.");
    }

    @Override
    public void failed(Throwable cause) {
        postgres.hangUp(Report.of(cause));
    }

    @Override
    public void closed() {
        flink.abandon();
        if (!working) {
            release();
        }
        if (!saidGoodbye) {
            postgres.cancelWork();
        }
        endpoint.workers.execute(flink::close);
    }
}
