package dev.weir.server.trust;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntSupplier;
import org.apache.commons.io.IOUtils;

/** Carries connections to the test's PostgreSQL, and can cut them. Its own port stays the same through restarts. */
final class Cable implements AutoCloseable {
    /** PostgreSQL's CommandComplete message for a commit. */
    private static final String COMMITTED = "C\0\0\0\013COMMIT\0";

    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private volatile CompletableFuture<Void> cutAtCommit = CompletableFuture.completedFuture(null);

    Cable(IntSupplier postgresPort) throws IOException {
        threads.submit(() -> {
            while (true) {
                join(listener.accept(), postgresPort.getAsInt());
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    void cut() {
        sockets.forEach(IOUtils::closeQuietly);
    }

    /** Cuts once PostgreSQL has made a commit, so that its client never learns of it. */
    CompletableFuture<Void> cutAtNextCommit() {
        cutAtCommit = new CompletableFuture<>();
        return cutAtCommit;
    }

    private void join(Socket client, int port) {
        try {
            Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
            threads.execute(() -> carry(client, server));
            threads.execute(() -> carry(server, client));
        } catch (IOException postgresIsDown) {
            IOUtils.closeQuietly(client);
        }
    }

    private void carry(Socket from, Socket to) {
        sockets.add(from);
        try (from;
                to) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            byte[] bytes = new byte[1 << 16];
            for (int length = in.read(bytes); length > 0; length = in.read(bytes)) {
                if (!cutAtCommit.isDone()
                        && new String(bytes, 0, length, StandardCharsets.ISO_8859_1).contains(COMMITTED)) {
                    cut();
                    cutAtCommit.complete(null);
                    return;
                }
                to.getOutputStream().write(bytes, 0, length);
            }
        } catch (IOException cutOrClosed) {
            // Both ends are closed, which is how the other side learns of it.
        } finally {
            sockets.remove(from);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        threads.shutdown();
    }
}
