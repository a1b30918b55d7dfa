package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.postgres.PostgresUrl;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.jdbc.SslMode;
import org.postgresql.ssl.DefaultJavaSSLFactory;
import org.postgresql.util.PSQLException;

/** Opens sockets to PostgreSQL, with as much TLS as the {@code sslmode} of Weir's own URL asks for. */
final class Upstream {
    private final String host;
    private final int port;
    private final @Nullable Path socket;
    private final SslMode mode;
    private final @Nullable SslContext tls;

    /** @param socket a Unix socket of the same server, to use in place of TCP */
    Upstream(PostgresAddress address, @Nullable Path socket) {
        this.socket = socket;
        Properties settings = PostgresUrl.settingsOf(address);
        host = settings.getProperty(PGProperty.PG_HOST.getName()).replaceAll("[\\[\\]]", "");
        port = Integer.parseInt(settings.getProperty(PGProperty.PG_PORT.getName()));
        try {
            mode = SslMode.of(settings);
            tls = mode == SslMode.DISABLE ? null : tlsFor(mode, settings);
        } catch (PSQLException | SSLException | IllegalArgumentException e) {
            throw new WeirException(ErrorCode.INVALID_OPTION, "The TLS settings in --postgres cannot be used.", e)
                    .withDetail(e.getMessage());
        }
    }

    private static SslContext tlsFor(SslMode mode, Properties settings) throws SSLException {
        SslContextBuilder builder =
                SslContextBuilder.forClient().endpointIdentificationAlgorithm(mode.verifyPeerName() ? "HTTPS" : null);
        if (!mode.verifyCertificate()) {
            return builder.trustManager(InsecureTrustManagerFactory.INSTANCE).build();
        }
        if (DefaultJavaSSLFactory.class.getName().equals(PGProperty.SSL_FACTORY.getOrDefault(settings))) {
            return builder.build();
        }
        String authority = Objects.requireNonNullElse(
                PGProperty.SSL_ROOT_CERT.getOrDefault(settings), PostgresUrl.DEFAULT_AUTHORITY);
        return builder.trustManager(Path.of(authority).toFile()).build();
    }

    /** The channel is ready for a first message, and has no handler but TLS. */
    Future<Channel> connect(EventLoop loop) {
        Promise<Channel> ready = loop.newPromise();
        new Bootstrap()
                .group(loop)
                .channel(socket == null ? NioSocketChannel.class : NioDomainSocketChannel.class)
                .handler(new Negotiation(ready))
                .connect(
                        socket == null
                                ? InetSocketAddress.createUnresolved(host, port)
                                : UnixDomainSocketAddress.of(socket))
                .addListener(connected -> {
                    if (!connected.isSuccess()) {
                        ready.tryFailure(connected.cause());
                    }
                });
        return ready;
    }

    /** Asks PostgreSQL to cancel a session's statement. Completes once it has been told, or can't be. */
    Future<?> cancel(EventLoop loop, byte[] key) {
        Promise<Boolean> told = loop.newPromise();
        Future<Channel> connecting = connect(loop);
        connecting.addListener(ignored -> {
            if (connecting.isSuccess()) {
                connecting.getNow().writeAndFlush(firstMessage(Frontend.CANCEL_REQUEST, key));
                connecting.getNow().closeFuture().addListener(closed -> told.setSuccess(true));
            } else {
                told.setSuccess(false);
            }
        });
        return told;
    }

    static ByteBuf firstMessage(int code, byte[] body) {
        return Unpooled.buffer()
                .writeInt(2 * Integer.BYTES + body.length)
                .writeInt(code)
                .writeBytes(body);
    }

    private final class Negotiation extends SimpleChannelInboundHandler<ByteBuf> {
        private final Promise<Channel> ready;

        Negotiation(Promise<Channel> ready) {
            this.ready = ready;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            if (tls == null) {
                finish(context);
            } else {
                context.writeAndFlush(firstMessage(Frontend.TLS_REQUEST, new byte[0]))
                        .addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf answer) throws IOException {
            byte reply = answer.readableBytes() == 1 ? answer.readByte() : 0;
            if (reply == 'S' && tls != null) {
                SslHandler handler = tls.newHandler(context.alloc(), host, port);
                context.pipeline().addFirst(handler);
                handler.handshakeFuture().addListener(handshake -> {
                    if (handshake.isSuccess()) {
                        finish(context);
                    } else {
                        ready.tryFailure(handshake.cause());
                    }
                });
            } else if (reply == 'N' && !mode.requireEncryption()) {
                finish(context);
            } else {
                throw new IOException("PostgreSQL did not agree to TLS");
            }
        }

        private void finish(ChannelHandlerContext context) {
            context.pipeline().remove(this);
            ready.trySuccess(context.channel());
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            ready.tryFailure(new IOException("PostgreSQL closed the connection"));
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            ready.tryFailure(cause);
            context.close();
        }
    }
}
