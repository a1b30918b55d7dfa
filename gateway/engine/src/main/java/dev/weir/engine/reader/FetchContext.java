package dev.weir.engine.reader;

import dev.weir.engine.signal.JobSignals.Signal;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Feed} starts from.
 *
 * @param resumeFrom positions by partition; empty at a job's first start
 * @param stopAt when reading again, the positions that the earlier job had reached
 * @param signals the latest flush request; cheap to ask
 */
public record FetchContext(
        StreamRead read,
        Map<String, String> resumeFrom,
        @Nullable Map<String, String> stopAt,
        FetchBuffer buffer,
        Supplier<Signal> signals) {

    public Map<String, String> options() {
        return read.stream().options();
    }

    /** For a rebuild, the positions of the job that it replaces. */
    public List<String> replaced() {
        return read.extent() instanceof Extent.AsDeclared declared
                ? ReadPosition.of(read, declared.replaced()).values().stream()
                        .map(ReadPosition::at)
                        .toList()
                : List.of();
    }

    /** Whether the stream is followed as it grows, rather than read up to an end that is fixed at the start. */
    public boolean follows() {
        return follows(read);
    }

    static boolean follows(StreamRead read) {
        return read.stream().isLive() && read.extent() instanceof Extent.AsDeclared;
    }
}
