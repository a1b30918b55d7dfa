package dev.weir.planner.analyze;

import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.table.catalog.ObjectIdentifier;

/**
 * How far back from some moment a result depends on the rows of its sources.
 *
 * @param millis {@link #UNBOUNDED} if a row of any age may count
 * @param chains through these it reaches further still, by as much as the data decide
 */
public record Reach(long millis, List<Chain> chains) {
    public static final long UNBOUNDED = Long.MAX_VALUE;

    /** For windows by processing time, which no second reading of the rows can reproduce. */
    public static final Reach BY_CLOCK = new Reach(-1, List.of());

    static final Reach NONE = new Reach(0, List.of());
    static final Reach ANY_AGE = new Reach(UNBOUNDED, List.of());

    /** The rows of a key that follow each other within the gap, so that what becomes of each depends on the last. */
    public record Chain(ObjectIdentifier stream, List<String> keys, String timeColumn, long gap) {}

    Reach plus(long more) {
        return new Reach(millis > UNBOUNDED - more ? UNBOUNDED : millis + more, chains);
    }

    Reach or(Reach other) {
        return new Reach(
                Math.max(millis, other.millis),
                Stream.concat(chains.stream(), other.chains.stream()).distinct().toList());
    }
}
