package dev.weir.server.cli;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.home.Home;
import dev.weir.server.home.HomeLock;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.startup.Server;
import dev.weir.server.startup.ServerSettings;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code weir serve}. */
@Command(name = "serve", description = "Runs the gateway until it is signalled.")
public class ServeCommand implements Callable<Integer> {
    /** A {@code weir run} that is only looking for a server holds the lock for a moment. */
    private static final int LOCK_ATTEMPTS = 10;

    @Mixin
    private ServerOptions options = new ServerOptions();

    @Override
    public final Integer call() throws InterruptedException {
        Logging.silence();
        ServerSettings settings = options.forServing();
        Home home = options.home();
        CompletableFuture<Integer> stop = StopSignal.watch();
        try (HomeLock lock = new HomeLock(home)) {
            own(lock, home);
            try (Server server = Server.start(home, settings, Logging.toFilesIn(home))) {
                lock.announce(server.address(), settings.backing());
                Terminal.print(greeting(server, settings, home));
                server.displaced().thenRun(() -> stop.complete(1));
                serve(server, stop);
                return server.displaced().isDone()
                        ? Terminal.report(server.displaced().join())
                        : 0;
            }
        } catch (IOException e) {
            throw home.unusable(e);
        }
    }

    /** Returns once the server should stop. */
    protected void serve(Server server, CompletableFuture<Integer> stop) {
        stop.join();
    }

    private static void own(HomeLock lock, Home home) throws IOException, InterruptedException {
        for (int attempt = 1; !lock.tryOwn(); attempt++) {
            if (attempt == LOCK_ATTEMPTS) {
                throw new WeirException(ErrorCode.IN_USE, "Another Weir is already running on " + home.path() + ".")
                        .withHint("Use that one, stop it, or pass another --home.");
            }
            Thread.sleep(HomeLock.RETRY_MILLIS);
        }
    }

    private static String greeting(Server server, ServerSettings settings, Home home) {
        StringBuilder text = new StringBuilder("Weir is ready\n");
        text.append(line(
                "psql",
                "psql -h %s -p %d -U %s %s"
                        .formatted(
                                server.host(),
                                server.port(),
                                server.address().user(),
                                server.database().name())));
        text.append(line("JDBC", server.address().url()));
        server.httpPort().ifPresent(port -> text.append(line("Console", "http://" + server.host() + ":" + port)));
        server.restPort().ifPresent(port -> text.append(line("Flink", "http://" + server.host() + ":" + port)));
        if (settings.postgres() == null) {
            text.append(line("Password", "in " + home.path().resolve(ManagedPostgres.PASSWORD_FILE)));
        }
        return text.append(line("Logs", "in " + home.folder("logs"))).toString();
    }

    private static String line(String label, String value) {
        return "  %-9s %s\n".formatted(label, value);
    }
}
