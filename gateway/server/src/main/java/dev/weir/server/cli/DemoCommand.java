package dev.weir.server.cli;

import dev.weir.server.demo.Demo;
import dev.weir.server.startup.Server;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;

/** {@code weir demo}. */
@Command(name = "demo", description = "Serves, with the example pipelines fed by generated live events.")
public final class DemoCommand extends ServeCommand {
    @Override
    protected void serve(Server server, CompletableFuture<Integer> stop) {
        try (Demo demo = new Demo(server.address())) {
            demo.start(stop::isDone);
            if (!stop.isDone()) {
                Terminal.print("The demo's pipelines are running in the schema " + Demo.SCHEMA + ".\n");
            }
            stop.join();
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("The demo could not be set up.", e);
        }
    }
}
