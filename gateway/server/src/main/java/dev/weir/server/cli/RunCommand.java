package dev.weir.server.cli;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.home.Home;
import dev.weir.server.home.HomeLock;
import dev.weir.server.script.ResultStyle;
import dev.weir.server.script.Script;
import dev.weir.server.script.ScriptError;
import dev.weir.server.script.ScriptRunner;
import dev.weir.server.startup.Server;
import dev.weir.server.startup.ServerSettings;
import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code weir run}: a client of the home's server, which it starts for the occasion if none is up. */
@Command(name = "run", description = "Runs SQL scripts and prints their results.")
public final class RunCommand implements Callable<Integer> {
    @Option(names = "--csv", description = "Print results as CSV with a header.")
    private boolean csv;

    @Mixin
    private ServerOptions options = new ServerOptions();

    @Parameters(paramLabel = "FILE", arity = "1..*", description = "A script; - is standard input.")
    private List<String> files = new ArrayList<>();

    @Override
    public Integer call() throws InterruptedException {
        ClassArchive.discardListAtExit();
        int status = runScripts();
        if (status == 0) {
            ClassArchive.saveIfWanted();
        }
        return status;
    }

    private int runScripts() throws InterruptedException {
        Logging.silence();
        ServerSettings settings = options.forOneRun();
        List<Script> scripts = files.stream().map(Script::read).toList();
        Home home = options.home();
        CompletableFuture<Integer> stop = StopSignal.watch();
        try (HomeLock lock = new HomeLock(home)) {
            while (!stop.isDone()) {
                if (lock.tryOwn()) {
                    return runOnOwnServer(home, lock, settings, scripts, stop);
                }
                Optional<PostgresAddress> running = lock.tryVisit(settings.backing());
                if (running.isPresent()) {
                    List<Script> all = new ArrayList<>(scripts);
                    all.add(0, scriptThatSets(settings.flinkSettings()));
                    return run(running.get(), all, stop);
                }
                Thread.sleep(HomeLock.RETRY_MILLIS);
            }
            return stop.join();
        } catch (IOException e) {
            throw home.unusable(e);
        }
    }

    private int runOnOwnServer(
            Home home, HomeLock lock, ServerSettings settings, List<Script> scripts, CompletableFuture<Integer> stop)
            throws IOException, InterruptedException {
        try (Server server = Server.start(home, settings, Logging.toFilesIn(home))) {
            lock.announce(server.address(), settings.backing());
            server.displaced().thenAccept(reason -> stop.complete(Terminal.report(reason)));
            int status = run(server.address(), scripts, stop);
            lock.awaitGuests(stop::isDone);
            return status;
        }
    }

    private int run(PostgresAddress server, List<Script> scripts, CompletableFuture<Integer> stop)
            throws InterruptedException {
        Writer out = Terminal.out();
        try (ScriptRunner runner = new ScriptRunner(
                        server,
                        out,
                        csv ? ResultStyle.CSV : ResultStyle.TABLE,
                        notice -> Terminal.say("notice: " + notice));
                ProgressLine ignored = new ProgressLine(server, runner::place)) {
            stop.thenRunAsync(runner::cancel);
            for (Script script : scripts) {
                runner.run(script);
            }
            return 0;
        } catch (ScriptError e) {
            int status = Terminal.report(e);
            return stop.getNow(status);
        } catch (SQLException e) {
            throw new WeirException(ErrorCode.UNREACHABLE, "Weir could not reach the home's server.", e)
                    .withDetail(e.getMessage());
        } catch (IOException e) {
            throw new WeirException(ErrorCode.IO_ERROR, "Weir could not write the results.", e)
                    .withDetail(e.getMessage());
        }
    }

    /** On a server that is already up, {@code -D} applies to this run's session. */
    private static Script scriptThatSets(Map<String, String> settings) {
        StringBuilder sql = new StringBuilder();
        settings.forEach((key, value) ->
                sql.append("SET '%s' = '%s';\n".formatted(key.replace("'", "''"), value.replace("'", "''"))));
        return new Script("-D", sql.toString());
    }
}
