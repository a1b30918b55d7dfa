package dev.weir.engine.postgres;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.Properties;
import javax.net.SocketFactory;
import jdk.net.ExtendedSocketOptions;

/**
 * Sockets that notice within a minute that their server has vanished, as it does in a failover. The system's own
 * keepalives take hours. pgJDBC makes this by name, and gives it the settings of the URL.
 */
public final class KeepAliveSockets extends SocketFactory {
    private static final String IDLE = "keepalives_idle";
    private static final String INTERVAL = "keepalives_interval";
    private static final String COUNT = "keepalives_count";

    /** Under libpq's names. */
    public static final Map<String, Integer> DEFAULTS = Map.of(IDLE, 30, INTERVAL, 10, COUNT, 3);

    private final Properties settings;

    public KeepAliveSockets(Properties settings) {
        this.settings = settings;
    }

    @Override
    public Socket createSocket() throws IOException {
        Socket socket = new Socket();
        for (var option : Map.of(
                        IDLE, ExtendedSocketOptions.TCP_KEEPIDLE,
                        INTERVAL, ExtendedSocketOptions.TCP_KEEPINTERVAL,
                        COUNT, ExtendedSocketOptions.TCP_KEEPCOUNT)
                .entrySet()) {
            int value = Integer.parseInt(settings.getProperty(option.getKey(), "" + DEFAULTS.get(option.getKey())));
            // Zero asks for the system's own value.
            if (value > 0) {
                socket.setOption(option.getValue(), value);
            }
        }
        return socket;
    }

    // pgJDBC connects its sockets itself, so it calls none of these.

    @Override
    public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }
}
