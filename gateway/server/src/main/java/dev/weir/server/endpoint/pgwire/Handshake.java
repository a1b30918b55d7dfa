package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.Future;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A connection's first messages: TLS, a cancel request, or the start of a session. */
final class Handshake extends ByteToMessageDecoder {
    /** PostgreSQL's own limit. */
    private static final int MAX_BYTES = 10_000;

    private static final int TIMEOUT_SECONDS = 30;
    private static final int PROTOCOL_MAJOR = 3;
    private static final String NO_SUCH_DATABASE = "3D000";

    private final PostgresEndpoint endpoint;
    private boolean finished;

    Handshake(PostgresEndpoint endpoint) {
        this.endpoint = endpoint;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        Runnable giveUp = () -> {
            if (!context.isRemoved()) {
                context.close();
            }
        };
        context.executor().schedule(giveUp, TIMEOUT_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (finished) {
            if (in.isReadable(MAX_BYTES)) {
                context.close();
            }
            return;
        }
        if (!in.isReadable(Integer.BYTES)) {
            return;
        }
        int length = in.getInt(in.readerIndex());
        if (length < 2 * Integer.BYTES || length > MAX_BYTES) {
            throw new WeirException(ErrorCode.PROTOCOL_VIOLATION, "This port speaks the PostgreSQL protocol.");
        }
        if (!in.isReadable(length)) {
            return;
        }
        int code = in.skipBytes(Integer.BYTES).readInt();
        byte[] body = ByteBufUtil.getBytes(in.readSlice(length - 2 * Integer.BYTES));
        if (code == Frontend.TLS_REQUEST || code == Frontend.GSS_REQUEST) {
            negotiate(context, code, in);
            return;
        }
        finished = true;
        if (code == Frontend.CANCEL_REQUEST) {
            endpoint.cancel(context.channel().eventLoop(), body).addListener(told -> context.close());
        } else {
            check(context, code, body);
            start(context, code, body);
        }
    }

    private void negotiate(ChannelHandlerContext context, int code, ByteBuf rest) {
        if (rest.isReadable()) {
            // These bytes came in the clear, and must not pass for encrypted ones.
            throw new WeirException(
                    ErrorCode.PROTOCOL_VIOLATION, "The client sent data before the answer on encryption.");
        }
        SslContext tls = endpoint.tls;
        if (code == Frontend.TLS_REQUEST && tls != null && !isEncrypted(context.channel())) {
            context.writeAndFlush(Unpooled.buffer(1).writeByte('S'));
            context.pipeline().addFirst(tls.newHandler(context.alloc()));
        } else {
            context.writeAndFlush(Unpooled.buffer(1).writeByte('N'));
        }
    }

    private void check(ChannelHandlerContext context, int version, byte[] body) {
        if (version >>> Short.SIZE != PROTOCOL_MAJOR) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "Weir speaks version 3 of the PostgreSQL protocol.");
        }
        Map<String, String> parameters = new HashMap<>();
        Message fields = new Message('\0', Unpooled.wrappedBuffer(body));
        for (String name = fields.readName(); !name.isEmpty(); name = fields.readName()) {
            parameters.put(name, fields.readText(StandardCharsets.UTF_8));
        }
        String database = parameters.getOrDefault("database", "");
        String wanted = database.isEmpty() ? parameters.getOrDefault("user", "") : database;
        if (!wanted.equals(endpoint.database)) {
            throw new Report.Raised(Report.error(
                    NO_SUCH_DATABASE,
                    "Weir serves the database \"%s\", not \"%s\".".formatted(endpoint.database, wanted)));
        }
        if (!parameters.getOrDefault("replication", "false").matches("false|off|no|0")) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "Weir does not carry replication connections.");
        }
        if (endpoint.tls != null && !isEncrypted(context.channel()) && !ClientSide.isLocal(context.channel())) {
            throw new WeirException(ErrorCode.NOT_AUTHENTICATED, "Connections from other machines must use TLS.");
        }
    }

    private void start(ChannelHandlerContext context, int version, byte[] body) {
        Channel client = context.channel();
        endpoint.admit(client);
        Future<Channel> connecting = endpoint.upstream.connect(client.eventLoop());
        connecting.addListener(ignored -> {
            if (!connecting.isSuccess()) {
                exceptionCaught(
                        context,
                        new WeirException(
                                ErrorCode.UNREACHABLE, "Weir cannot reach its PostgreSQL.", connecting.cause()));
            } else if (client.isActive()) {
                ClientSide.join(endpoint, client, connecting.getNow());
                connecting.getNow().writeAndFlush(Upstream.firstMessage(version, body));
                context.pipeline().remove(this);
            } else {
                connecting.getNow().close();
            }
        });
    }

    static boolean isEncrypted(Channel channel) {
        return channel.pipeline().get(SslHandler.class) != null;
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable thrown) {
        finished = true;
        Throwable cause = thrown instanceof DecoderException ? thrown.getCause() : thrown;
        if (cause instanceof WeirException || cause instanceof Report.Raised) {
            context.writeAndFlush(Report.of(cause)
                            .fatal()
                            .toMessage(StandardCharsets.UTF_8)
                            .encode())
                    .addListener(ChannelFutureListener.CLOSE);
        } else {
            context.close();
        }
    }
}
