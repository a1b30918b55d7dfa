package dev.weir.engine.reader;

import java.util.Set;

/**
 * What a connector says of one stream, for the planner and the reader to go by.
 *
 * @param description a word or two for {@code EXPLAIN}
 */
public record StreamProfile(String description, ReadMode mode, Set<Trait> traits) {
    public enum Trait {
        /** A {@code format} option says how its rows are written. */
        HAS_FORMAT,
        /** Flink's connector of the same name checks its options. */
        VALIDATED_BY_FLINK,
        /** A second reading may give other rows than the first, even if none was removed. */
        UNREPEATABLE,
        /** Each row has a position of its own, whereas one line of a file can hold several rows. */
        UNIQUE_POSITIONS,
        /** A row goes missing between others only when a later one has the same key. */
        COMPACTED_BY_KEY
    }

    public StreamProfile(String description, ReadMode mode, Trait... traits) {
        this(description, mode, Set.of(traits));
    }
}
