package dev.weir.broker;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A single KRaft broker in a child process. It keeps its address and its topics when it is started again. */
public final class KafkaBroker implements AutoCloseable {
    /** The one account of the SASL listener. */
    public static final String USER = "reader";

    public static final String PASSWORD = "tide-table";
    public static final String LOGIN_MODULE = "org.apache.kafka.common.security.plain.PlainLoginModule";

    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://127.0.0.1:%1$d,CONTROLLER://127.0.0.1:%2$d,SASL_PLAINTEXT://127.0.0.1:%4$d
        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT
        sasl.enabled.mechanisms=PLAIN
        listener.name.sasl_plaintext.plain.sasl.jaas.config=%5$s required user_%6$s="%7$s";
            controller.listener.names=CONTROLLER
            controller.quorum.voters=1@127.0.0.1:%2$d
            log.dirs=%3$s
            auto.create.topics.enable=false
            log.retention.ms=-1
            log.cleaner.backoff.ms=500
        log.cleaner.dedupe.buffer.size=2097152
            log.index.size.max.bytes=1048576
            group.initial.rebalance.delay.ms=0
            offsets.topic.num.partitions=1
            offsets.topic.replication.factor=1
            transaction.state.log.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            broker.heartbeat.interval.ms=500
            broker.session.timeout.ms=4000
            authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
            allow.everyone.if.no.acl.found=true
            """;

    private final Path folder;
    private final int port;
    private final int saslPort;
    private @Nullable Process process;

    private KafkaBroker(Path folder, int port, int saslPort) {
        this.folder = folder;
        this.port = port;
        this.saslPort = saslPort;
    }

    /** @param folder where it keeps its data and its log; the caller removes it */
    public static KafkaBroker start(Path folder) throws IOException, InterruptedException {
        KafkaBroker broker;
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        try (ServerSocket clients = new ServerSocket(0, 1, loopback);
                ServerSocket sasl = new ServerSocket(0, 1, loopback);
                ServerSocket controller = new ServerSocket(0, 1, loopback)) {
            broker = new KafkaBroker(Files.createDirectories(folder), clients.getLocalPort(), sasl.getLocalPort());
            Files.writeString(
                    folder.resolve("broker.properties"),
                    SETTINGS.formatted(
                            broker.port,
                            controller.getLocalPort(),
                            folder.resolve("data"),
                            broker.saslPort,
                            LOGIN_MODULE,
                            USER,
                            PASSWORD));
        }
        broker.resume();
        return broker;
    }

    /** For {@code bootstrap.servers}. */
    public String address() {
        return "127.0.0.1:" + port;
    }

    /** The same broker, for clients that sign in with SASL/PLAIN. */
    public String saslAddress() {
        return "127.0.0.1:" + saslPort;
    }

    /** Starts it again after {@link #stop} or {@link #kill}, and returns once it serves clients. */
    public synchronized void resume() throws IOException, InterruptedException {
        if (process != null) {
            return;
        }
        Path log = folder.resolve("broker.log");
        Process started = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath(),
                        "dev.weir.broker.BrokerMain",
                        folder.resolve("broker.properties").toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process = started;
        Instant limit = Instant.now().plus(START_LIMIT);
        while (!Files.readString(log, StandardCharsets.ISO_8859_1).contains("Kafka Server started")) {
            if (!started.isAlive() || Instant.now().isAfter(limit)) {
                kill();
                throw new IOException(
                        "The broker did not start:\n" + Files.readString(log, StandardCharsets.ISO_8859_1));
            }
            Thread.sleep(100);
        }
    }

    /** Shuts it down in good order. */
    public synchronized void stop() {
        if (process != null) {
            // Unlike the process's own method, this leaves its standard input open.
            process.toHandle().destroy();
            process.onExit().join();
            process = null;
        }
    }

    /** As {@code kill -9} does. */
    public synchronized void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
            process = null;
        }
    }

    @Override
    public void close() {
        kill();
    }

    private static String classPath() throws IOException {
        try (InputStream jars = Objects.requireNonNull(KafkaBroker.class.getResourceAsStream("classpath.txt"))) {
            Path own = Path.of(KafkaBroker.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return own + File.pathSeparator + new String(jars.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }
}
