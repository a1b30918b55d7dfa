package dev.weir.engine.reader;

import dev.weir.engine.JobContext;
import java.io.Serializable;
import java.util.List;

/**
 * One job's reading of one stream.
 *
 * @param program runs the query's first expressions on each row
 */
public record StreamRead(
        JobContext job,
        StreamDefinition stream,
        Extent extent,
        Columns columns,
        TimeKind time,
        Lateness lateness,
        RowProgram program,
        JobTraits traits)
        implements Serializable {

    public enum TimeKind {
        /** No watermark is declared. */
        NONE,
        ZONELESS,
        INSTANT
    }

    /**
     * @param wanted the physical columns that the program is given, by index; the {@code metadata} follow them
     * @param upsertKey the columns by which changes replace rows, further on; empty if each change must take its old row back
     */
    public record Columns(List<Integer> wanted, List<String> metadata, List<String> upsertKey)
            implements Serializable {}

    /**
     * @param allowed how far behind the watermark a row must be before it can be too late, in milliseconds
     * @param holdBack see {@code Watermarks}
     * @param traced whether a row that may turn out too late must be given its trace
     */
    public record Lateness(long allowed, long holdBack, boolean traced) implements Serializable {}

    /**
     * @param live whether the job is checkpointed and sets bad rows aside, as it does if any input is live
     * @param oneClock whether it has only one stream with event time, so that this one's watermark is the job's
     * @param setsFailuresAside whether a row on which the query's own expressions fail is set aside too
     * @param clockDriven whether results can appear with no new input, so that checkpoints must not pause
     */
    public record JobTraits(boolean live, boolean oneClock, boolean setsFailuresAside, boolean clockDriven)
            implements Serializable {}

    /** Whether the stream is followed as it grows, rather than read up to an end that is fixed at the start. */
    public boolean follows() {
        return stream.isLive() && extent instanceof Extent.AsDeclared;
    }

    public boolean hasEventTime() {
        return time != TimeKind.NONE;
    }

    /** See {@link StreamAlignment}. */
    boolean isAligned() {
        return traits.live() && !traits.oneClock() && hasEventTime();
    }
}
