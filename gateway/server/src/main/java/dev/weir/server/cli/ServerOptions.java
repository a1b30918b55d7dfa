package dev.weir.server.cli;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.endpoint.pgwire.PostgresEndpoint.Certificate;
import dev.weir.server.home.Home;
import dev.weir.server.postgres.PostgresUrl;
import dev.weir.server.startup.ServerSettings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that every command takes. */
final class ServerOptions {
    @Option(
            names = "--home",
            paramLabel = "DIR",
            description = "Where Weir keeps its data (default: ${DEFAULT-VALUE}).")
    private Path home = Path.of(".weir");

    @Option(names = "--host", paramLabel = "HOST", description = "The address to serve on (default: ${DEFAULT-VALUE}).")
    private String host = ServerSettings.LOOPBACK;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = Port.class,
            description = "The PostgreSQL protocol (default: ${DEFAULT-VALUE}; 0 picks a free port).")
    private int port = 5433;

    @Option(
            names = "--rest-port",
            paramLabel = "PORT",
            converter = Port.class,
            description = "Flink's gateway protocol (default: ${DEFAULT-VALUE}).")
    private int restPort = 8083;

    @Option(
            names = "--http-port",
            paramLabel = "PORT",
            converter = Port.class,
            description = "The console and metrics (default: ${DEFAULT-VALUE}).")
    private int httpPort = 8080;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "A PEM certificate chain for the PostgreSQL protocol.")
    private @Nullable Path tlsCertificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's private key.")
    private @Nullable Path tlsKey;

    @Option(
            names = "--postgres",
            paramLabel = "URL",
            description = "Use this PostgreSQL, in JDBC or libpq form, instead of a private one.")
    private @Nullable String postgres;

    @Option(
            names = "--flink",
            paramLabel = "HOST:PORT",
            description = "Run jobs on this Flink cluster instead of an embedded one.")
    private @Nullable String flink;

    @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A Flink setting.")
    private Map<String, String> flinkSettings = new LinkedHashMap<>();

    Home home() {
        return Home.at(home);
    }

    /** For a server that clients are to find. */
    ServerSettings forServing() {
        if ((tlsCertificate == null) != (tlsKey == null)) {
            throw new WeirException(ErrorCode.INVALID_OPTION, "--tls-cert and --tls-key must be given together.");
        }
        Certificate certificate =
                tlsCertificate == null || tlsKey == null ? null : new Certificate(tlsCertificate, tlsKey);
        return new ServerSettings(
                host,
                port,
                OptionalInt.of(restPort),
                OptionalInt.of(httpPort),
                certificate,
                postgres(),
                flink,
                flinkSettings);
    }

    /** For a server that lasts only as long as a script, and so takes no well-known port. */
    ServerSettings forOneRun() {
        return new ServerSettings(
                ServerSettings.LOOPBACK,
                0,
                OptionalInt.empty(),
                OptionalInt.empty(),
                null,
                postgres(),
                flink,
                flinkSettings);
    }

    private @Nullable PostgresAddress postgres() {
        return postgres == null ? null : PostgresUrl.parse(postgres, System.getenv());
    }

    static final class Port implements ITypeConverter<Integer> {
        private static final int HIGHEST = 65_535;

        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > HIGHEST) {
                throw new TypeConversionException("'" + text + "' is not a port from 0 to " + HIGHEST);
            }
            return Integer.valueOf(text);
        }
    }
}
