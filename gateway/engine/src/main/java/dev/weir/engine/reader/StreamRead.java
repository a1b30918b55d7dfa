package dev.weir.engine.reader;

import dev.weir.engine.JobContext;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;

/**
 * One job's reading of one stream.
 *
 * @param wanted the physical columns that {@code program} is given, by index; the {@code metadata} follow them
 * @param output the type of what {@code program} finishes
 * @param traced whether a row that may turn out too late must be given its trace
 * @param lateness how far behind the watermark a row must be before it can be too late, in milliseconds
 * @param holdBack see {@code Watermarks}
 * @param alone whether this is the job's only stream with event time, so that its watermark is the job's
 * @param upsertKey the columns by which changes replace rows, further on; empty if each change must take its old row back
 * @param liveJob whether the job is checkpointed and sets bad rows aside, as it does if any input is live
 * @param setsFailuresAside whether a row on which the query's own expressions fail is set aside too
 * @param clockDriven whether results can appear with no new input, so that checkpoints must not pause
 */
public record StreamRead(
        JobContext job,
        StreamDefinition stream,
        Extent extent,
        List<Integer> wanted,
        List<String> metadata,
        TimeKind time,
        RowProgram program,
        RowType output,
        boolean traced,
        long lateness,
        long holdBack,
        boolean alone,
        List<String> upsertKey,
        boolean liveJob,
        boolean setsFailuresAside,
        boolean clockDriven)
        implements Serializable {

    public enum TimeKind {
        /** No watermark is declared. */
        NONE,
        ZONELESS,
        INSTANT
    }
}
