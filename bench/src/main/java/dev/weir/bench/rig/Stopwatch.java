package dev.weir.bench.rig;

/** Times work by the wall clock. */
public final class Stopwatch {
    @FunctionalInterface
    public interface Work {
        void run() throws Exception;
    }

    private Stopwatch() {}

    public static double seconds(Work work) throws Exception {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** The shortest of several runs; {@code reset} runs, untimed, before each. */
    public static double best(int runs, Work reset, Work work) throws Exception {
        double best = Double.POSITIVE_INFINITY;
        for (int run = 0; run < runs; run++) {
            reset.run();
            best = Math.min(best, seconds(work));
        }
        return best;
    }
}
