package dev.weir.bench.data;

import java.util.SplittableRandom;

/**
 * A kind of generated row.
 *
 * @param label tells its files apart from those of other kinds
 * @param stream the name that queries know it by
 * @param columns as SQL declares them; the event time is {@code ts}
 */
public record Events(String label, String stream, String columns, Maker maker) {
    @FunctionalInterface
    public interface Maker {
        /** Adds the values of the row with this number, in the order of the columns. */
        void make(long number, SplittableRandom random, Line line);
    }

    /** @param options for the {@code WITH} clause; empty for a stored stream */
    public String declaration(String options) {
        return "CREATE TABLE %s (%s, WATERMARK FOR ts AS ts - INTERVAL '30' SECOND)%s"
                .formatted(stream, columns, options.isEmpty() ? "" : " WITH (" + options + ")");
    }
}
