package dev.weir.bench;

import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Settings;
import dev.weir.bench.suite.Suite;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench/run",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Times Weir beside stock Flink and PostgreSQL, checks the answers, and prints Markdown tables.")
public final class Main implements Callable<Integer> {
    @Parameters(paramLabel = "SUITE", description = "Any of: ${COMPLETION-CANDIDATES}. All, if none is named.")
    private List<Suite> suites = List.of(Suite.values());

    @Option(names = "--rows", description = "Rows in each timed input.")
    private int rows = 5_000_000;

    @Option(names = "--runs", description = "Runs of each side, of which the best counts.")
    private int runs = 3;

    @Option(names = "--seed", description = "Seeds the generators.")
    private long seed = 1;

    @Option(names = "--only", paramLabel = "REGEX", description = "Runs just the cases whose names contain this.")
    private Pattern only = Pattern.compile("");

    @Option(names = "--no-peer", description = "Times Weir alone, as when profiling.")
    private boolean noPeer;

    @Option(names = "--data", paramLabel = "DIR", description = "Keeps the generated inputs here, for the next run.")
    private @Nullable Path data;

    public static void main(String[] arguments) {
        Logger.getLogger("").setLevel(Level.WARNING);
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        try (var rig = new Rig(new Settings(rows, runs, seed, only, !noPeer, data))) {
            for (Suite suite : suites) {
                suite.run(rig);
            }
            return rig.allAnswersAgreed() ? 0 : 1;
        }
    }
}
