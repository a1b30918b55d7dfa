package dev.weir.bench.suite;

import dev.weir.bench.rig.Rig;
import java.util.Locale;

/** The groups of benchmarks, each of which prints a table. */
public enum Suite {
    WORKLOADS(WorkloadSuite::workloads),
    LATENESS(WorkloadSuite::lateness),
    NEXMARK(NexmarkSuite::run),
    SHAPES(ShapeSuite::run),
    UNUSUAL(UnusualSuite::run),
    CLIENTS(ClientSuite::run),
    LIVE(LiveSuite::run),
    BACKLOG(BacklogSuite::run),
    START(StartSuite::run),
    SCALE(ScaleSuite::run);

    @FunctionalInterface
    private interface Body {
        void run(Rig rig) throws Exception;
    }

    private final Body body;

    Suite(Body body) {
        this.body = body;
    }

    public void run(Rig rig) throws Exception {
        body.run(rig);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
