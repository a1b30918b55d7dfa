package dev.weir.bench.rig;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One query, run by Weir and by stock Flink into tables with the same key, which must then be equal. */
public final class Race {
    public static final String WEIR_TABLE = "weir_result";
    public static final String PEER_TABLE = "stock_result";
    public static final double NO_LIMIT = Double.POSITIVE_INFINITY;

    /** A way to tune the peer. */
    public record Tuning(String name, Map<String, String> settings) {
        public static final Tuning ONE_TASK = new Tuning("parallelism 1", Map.of());
        public static final Tuning TWO_TASKS = new Tuning("parallelism 2", Map.of("parallelism.default", "2"));
        public static final Tuning BATCH =
                new Tuning("batch", Map.of("execution.runtime-mode", "batch", "parallelism.default", "2"));
    }

    /**
     * @param weirStreams by name, the declarations for Weir; none if its streams exist already
     * @param options the materialized table's {@code WITH} clause, or empty
     * @param afterwards what Weir must run before its table is whole
     */
    public record Course(
            Map<String, String> weirStreams,
            List<String> peerStreams,
            String query,
            String options,
            List<String> afterwards) {}

    /** @param peerSeconds infinite if no tuning of the peer gave the same table */
    public record Result(long rows, double weirSeconds, double peerSeconds, String tuning) {
        public double ratio() {
            return peerSeconds / weirSeconds;
        }

        public boolean agreed() {
            return Double.isFinite(peerSeconds);
        }
    }

    private final Rig rig;
    private final WeirServer weir;

    public Race(Rig rig) throws Exception {
        this.rig = rig;
        this.weir = rig.weir();
    }

    public void warmUp(Course course) throws Exception {
        timeWeir(course, 1);
        if (rig.settings().withPeer()) {
            timePeer(course, Tuning.ONE_TASK, NO_LIMIT, false);
        }
    }

    public Result run(Course course, List<Tuning> tunings) throws Exception {
        return run(course, tunings, NO_LIMIT);
    }

    /**
     * Tries each tuning once, and runs the fastest again. Weir's table stays until the next run.
     *
     * @param toBeat the peer's best time so far; a run that has taken longer is stopped, since it can't count
     */
    public Result run(Course course, List<Tuning> tunings, double toBeat) throws Exception {
        double weirSeconds = timeWeir(course, rig.settings().runs());
        long rows = weir.number("SELECT count(*) FROM " + WEIR_TABLE);
        double peerSeconds = Double.POSITIVE_INFINITY;
        Tuning best = null;
        for (Tuning tuning : rig.settings().withPeer() ? tunings : List.<Tuning>of()) {
            double seconds = timePeer(course, tuning, Math.min(toBeat, peerSeconds), true);
            if (seconds < peerSeconds) {
                peerSeconds = seconds;
                best = tuning;
            }
        }
        for (int run = 1; best != null && run < rig.settings().runs(); run++) {
            peerSeconds = Math.min(peerSeconds, timePeer(course, best, peerSeconds, false));
        }
        return new Result(rows, weirSeconds, peerSeconds, best == null ? "" : best.name());
    }

    public double timeWeir(Course course, int runs) throws Exception {
        dropResult();
        for (Map.Entry<String, String> stream : course.weirStreams().entrySet()) {
            weir.execute("DROP TABLE IF EXISTS " + stream.getKey(), stream.getValue());
        }
        List<String> statements = new ArrayList<>(course.afterwards());
        statements.add(0, "CREATE MATERIALIZED TABLE " + WEIR_TABLE + " " + course.options() + " AS " + course.query());
        return Stopwatch.best(
                runs,
                () -> {
                    dropResult();
                    weir.execute("CHECKPOINT");
                },
                () -> weir.execute(statements.toArray(String[]::new)));
    }

    public void dropResult() throws Exception {
        weir.execute("DROP MATERIALIZED TABLE IF EXISTS " + WEIR_TABLE);
    }

    public List<String> key() throws Exception {
        return weir.column("""
            SELECT attname FROM pg_index, unnest(indkey) WITH ORDINALITY AS k(number, place), pg_attribute
            WHERE indrelid = '%s'::regclass AND indisunique AND attrelid = indrelid AND attnum = number ORDER BY place
            """.formatted(WEIR_TABLE));
    }

    /** Makes an empty table like Weir's, and the job that has the peer fill it. */
    public StockFlink.Job peerJob(Course course, Tuning tuning, double limitSeconds) throws Exception {
        List<String> key = key();
        String primaryKey = key.isEmpty() ? "" : ", PRIMARY KEY (" + String.join(", ", key) + ")";
        weir.execute(
                "DROP TABLE IF EXISTS " + PEER_TABLE,
                "CREATE TABLE " + PEER_TABLE + " (LIKE " + WEIR_TABLE + primaryKey + ")",
                "CHECKPOINT");
        String url = WeirServer.url(weir.postgresPort());
        return new StockFlink.Job(
                tuning.settings(),
                course.peerStreams(),
                course.query(),
                key,
                url,
                WeirServer.PASSWORD,
                PEER_TABLE,
                limitSeconds);
    }

    private double timePeer(Course course, Tuning tuning, double limitSeconds, boolean compare) throws Exception {
        double seconds = rig.peer().run(peerJob(course, tuning, limitSeconds)).orElse(Double.POSITIVE_INFINITY);
        if (compare && Double.isFinite(seconds) && !weir.haveSameRows(WEIR_TABLE, PEER_TABLE)) {
            System.err.println("Stock Flink gave another table with " + tuning.name() + ", so that run does not count");
            return Double.POSITIVE_INFINITY;
        }
        return seconds;
    }
}
