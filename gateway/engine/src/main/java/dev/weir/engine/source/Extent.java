package dev.weir.engine.source;

import java.io.Serializable;
import java.util.Map;

/** How much of its streams a job reads. */
public sealed interface Extent extends Serializable {
    /** Each stream as declared: a live one without end. */
    record AsDeclared() implements Extent {}

    /** A live stream is read completely up to its present end; others as declared. */
    record PresentRows() implements Extent {}

    /**
     * Every stream again, for the complete answer. A live one stops at the positions that an earlier job reported.
     *
     * @param positions by source, then by partition
     */
    record Again(Map<String, Map<String, String>> positions) implements Extent {}
}
