package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.postgres.Database;
import dev.weir.server.session.FlinkSession;
import dev.weir.server.session.Sessions;
import dev.weir.server.sql.Router;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.apache.flink.util.ExecutorUtils;
import org.jspecify.annotations.Nullable;

/**
 * The PostgreSQL protocol, as a proxy. Each client has its own connection to PostgreSQL, which authenticates it and
 * answers everything but Flink's statements.
 */
public final class PostgresEndpoint implements AutoCloseable {
    public static final int MAX_CONNECTIONS = 400;

    static final WriteBufferWaterMark WRITE_BUFFER = new WriteBufferWaterMark(128 * 1024, 256 * 1024);

    private static final int CLOSE_SECONDS = 10;

    /** PEM files. */
    public record Certificate(Path chain, Path key) {}

    // What all connections share.
    final String database;
    final Upstream upstream;
    final Router router;
    final Sessions sessions;
    final @Nullable SslContext tls;
    final StatementMemory memory = new StatementMemory();

    /** Threads that may block. */
    final ExecutorService workers = FlinkSession.threads();

    private final Semaphore places = new Semaphore(MAX_CONNECTIONS);
    private final Map<ByteBuffer, Runnable> cancellers = new ConcurrentHashMap<>();
    private final EventLoopGroup loops = new MultiThreadIoEventLoopGroup(
            Math.max(1, Runtime.getRuntime().availableProcessors() / 2),
            new DefaultThreadFactory("weir-wire", true),
            NioIoHandler.newFactory());

    /** @param socket the Unix socket of the database's server, if it has one within reach */
    public PostgresEndpoint(
            Database database,
            @Nullable Path socket,
            Router router,
            Sessions sessions,
            @Nullable Certificate certificate) {
        this.database = database.name();
        this.upstream = new Upstream(database.address(), socket);
        this.router = router;
        this.sessions = sessions;
        this.tls = certificate == null ? null : tlsFor(certificate);
    }

    private static SslContext tlsFor(Certificate certificate) {
        try {
            return SslContextBuilder.forServer(
                            certificate.chain().toFile(), certificate.key().toFile())
                    .build();
        } catch (SSLException | IllegalArgumentException e) {
            throw new WeirException(ErrorCode.INVALID_OPTION, "The TLS certificate or its key cannot be read.", e)
                    .withDetail(e.getMessage())
                    .withHint("Both must be PEM files, and the key unencrypted PKCS#8.");
        }
    }

    /** Returns the port, which is a free one if {@code port} is 0. */
    public int listen(String host, int port) {
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel client) {
                        client.pipeline().addLast(new Handshake(PostgresEndpoint.this));
                    }
                })
                .bind(host, port)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new WeirException(ErrorCode.IN_USE, "Weir cannot listen on " + host + ":" + port + ".", bound.cause())
                    .withDetail(bound.cause().getMessage())
                    .withHint("Pass another --port or --host.");
        }
        return ((InetSocketAddress) bound.channel().localAddress()).getPort();
    }

    void admit(Channel client) {
        if (!places.tryAcquire()) {
            throw new WeirException(
                    ErrorCode.TOO_MANY_CONNECTIONS,
                    "Weir already has its limit of " + MAX_CONNECTIONS + " connections.");
        }
        client.closeFuture().addListener(closed -> places.release());
    }

    /** The key is PostgreSQL's own, so one request reaches whichever side is at work. */
    void onCancel(Channel client, byte[] key, Runnable canceller) {
        cancellers.put(ByteBuffer.wrap(key), canceller);
        client.closeFuture().addListener(closed -> cancellers.remove(ByteBuffer.wrap(key)));
    }

    Future<?> cancel(EventLoop loop, byte[] key) {
        Runnable canceller = cancellers.get(ByteBuffer.wrap(key));
        if (canceller == null) {
            return loop.newSucceededFuture(false);
        }
        canceller.run();
        return upstream.cancel(loop, key);
    }

    /** Ends every connection, and waits for their statements to be cancelled. */
    @Override
    public void close() {
        loops.shutdownGracefully(0, CLOSE_SECONDS, TimeUnit.SECONDS).awaitUninterruptibly();
        ExecutorUtils.gracefulShutdown(CLOSE_SECONDS, TimeUnit.SECONDS, workers);
    }
}
