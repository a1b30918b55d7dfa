package dev.weir.server;

import dev.weir.server.cli.DemoCommand;
import dev.weir.server.cli.RunCommand;
import dev.weir.server.cli.ServeCommand;
import dev.weir.server.cli.Terminal;
import java.time.ZoneOffset;
import java.util.TimeZone;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code weir} command. */
@Command(
        name = "weir",
        description = "A SQL streaming gateway that accounts for every row.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        sortOptions = false,
        usageHelpWidth = 100,
        subcommands = {RunCommand.class, ServeCommand.class, DemoCommand.class})
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
        CommandLine command = new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, parsed) -> Terminal.report(failure));
        System.exit(command.execute(args));
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Weir " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
