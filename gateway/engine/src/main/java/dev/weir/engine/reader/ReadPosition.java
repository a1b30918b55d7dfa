package dev.weir.engine.reader;

import dev.weir.engine.time.Watermarks;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The position that a partition reports, and from which it can be read again.
 *
 * <p>Each checkpoint holds it, and the sink commits it with the results of the rows before it. Say that a table has read
 * 900 rows of a Kafka partition, up to offset 950. After a restart it goes on at 950. A {@code REFRESH} reads up to 950
 * and no further, so that it sees just the rows that the table has seen. It also counts them by event time again. If 200
 * from before 09:00 have expired, the two counts differ only there, and the windows up to 09:00 are left as they are.
 *
 * @param at in the fetcher's own spelling
 * @param rows how many rows came before it
 * @param trail all that Weir 0.1 saved of the event times that it read; empty for a later job
 * @param census the counts of the rows whose event times are beyond the trail, as {@link EventTimeCounts} saves them
 */
public record ReadPosition(
        String at, long rows, List<Stretch> trail, @Nullable List<Long> census) {

    /** Batches read one after another: the lowest ordinal of their rows, and their least and greatest highest times. */
    record Stretch(long ordinal, long since, long time) {}

    /** So many rows had event times from {@code first} to {@code last}. */
    public record Span(long first, long last, long rows) {}

    /** The notice of a job that reads again up to a position which no longer tells the rows before it from others. */
    public static final String LOST = "The job has lost its place in a stream, so its rows are taken as they are now.";

    /** The hint for a job that can't go on from its position. */
    public static final String IF_LOST =
            "ALTER MATERIALIZED TABLE … AS SELECT … rebuilds the table from the rows that the source has now.";

    private static final List<Stretch> UNKNOWN = List.of(new Stretch(0, Watermarks.NONE, Watermarks.NONE));

    public static ReadPosition parse(String text) {
        return StateText.read(text, ReadPosition.class);
    }

    /** Where Flink's own reader had got to, which counted no rows. One stands for them all. */
    public static ReadPosition inherited(String at) {
        return new ReadPosition(at, 1, UNKNOWN, null);
    }

    /** One stream's positions, by partition, out of the positions that a job has reported for all its sources. */
    static Map<String, ReadPosition> of(StreamRead read, Map<String, Map<String, String>> positions) {
        return positions.getOrDefault(read.stream().name().toString(), Map.of()).entrySet().stream()
                .filter(position -> !position.getValue().isEmpty())
                .collect(Collectors.toMap(Map.Entry::getKey, position -> parse(position.getValue())));
    }

    /** No row before this position had a later event time. */
    public long highestTime() {
        return Math.max(trailThrough(Long.MAX_VALUE), resumeCounts(false).highestTime());
    }

    /** The counts of the rows before this position, in order of time. */
    public List<Span> spans() {
        return resumeCounts(false).spans();
    }

    /** @param recounts see {@link EventTimeCounts} */
    EventTimeCounts resumeCounts(boolean recounts) {
        return new EventTimeCounts(
                Objects.requireNonNullElse(census, List.of()), trailThrough(Long.MAX_VALUE), recounts);
    }

    /**
     * The highest event time that a row before this position, which reading it again has not given, may have had. Of
     * rows that were never counted, only the fetcher can tell that some are gone, and they precede the first that were.
     */
    long lostThrough(Partition again) {
        if (trail.equals(UNKNOWN)) {
            return again.lostOrdinal == Long.MAX_VALUE
                    ? again.counts.highestTime()
                    : Math.max(
                            again.counts.highestTime(),
                            spans().isEmpty() ? Watermarks.END : spans().get(0).last());
        }
        long inTrail = again.rows == rows ? Watermarks.NONE : trailThrough(again.lostOrdinal);
        return Math.max(inTrail, again.counts.highestTime());
    }

    /** Whether reading it again has not given every row before this position. */
    boolean lacksRows(Partition again) {
        return trail.equals(UNKNOWN) ? again.lostOrdinal != Long.MAX_VALUE || again.rows < rows - 1 : again.rows < rows;
    }

    private long trailThrough(long ordinal) {
        return trail.stream()
                .filter(stretch -> stretch.ordinal() <= ordinal)
                .mapToLong(Stretch::time)
                .max()
                .orElse(Watermarks.NONE);
    }
}
