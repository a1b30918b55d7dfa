package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.postgres.PostgresAddress;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import javax.net.SocketFactory;

/** Sends any messages in any order, on a socket that pgJDBC has signed in. */
final class RawClient implements AutoCloseable {
    private static final ThreadLocal<Socket> OPENED = new ThreadLocal<>();

    /** Held so that the driver does not close the socket as garbage. */
    private final Connection signedIn;

    private final Socket socket;

    RawClient(PostgresAddress address) throws SQLException, IOException {
        Properties properties = new Properties();
        properties.setProperty("user", address.user());
        properties.setProperty("password", address.password());
        properties.setProperty("sslmode", "disable");
        properties.setProperty("socketFactory", Sockets.class.getName());
        signedIn = DriverManager.getConnection(address.url(), properties);
        socket = OPENED.get();
        socket.setSoTimeout(120_000);
    }

    RawClient send(Message... messages) throws IOException {
        var bytes = Unpooled.buffer();
        for (Message message : messages) {
            bytes.writeBytes(message.encode());
        }
        return send(ByteBufUtil.getBytes(bytes));
    }

    RawClient send(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
        return this;
    }

    /** The types of the replies, up to the {@code count}th of {@code last}, or with a final "." if the server hung up. */
    String read(char last, int count) throws IOException {
        return receive(last, count).stream().map(reply -> "" + reply.type()).collect(Collectors.joining());
    }

    /** The replies themselves. */
    List<Message> receive(char last, int count) throws IOException {
        List<Message> replies = new ArrayList<>();
        DataInputStream in = new DataInputStream(socket.getInputStream());
        try {
            for (int left = count; left > 0; ) {
                char type = (char) in.readUnsignedByte();
                replies.add(new Message(type, Unpooled.wrappedBuffer(in.readNBytes(in.readInt() - Integer.BYTES))));
                left -= type == last ? 1 : 0;
            }
        } catch (EOFException | SocketException closed) {
            replies.add(new Message('.'));
        }
        return replies;
    }

    @Override
    public void close() throws SQLException {
        signedIn.abort(Runnable::run);
    }

    public static final class Sockets extends SocketFactory {
        @Override
        public Socket createSocket() {
            OPENED.set(new Socket());
            return OPENED.get();
        }

        @Override
        public Socket createSocket(String host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
            throw new UnsupportedOperationException();
        }
    }
}
