package dev.weir.engine.reader;

import java.io.Serializable;
import java.util.Map;

/** How much of its streams a job reads. */
public sealed interface Extent extends Serializable {
    /**
     * Each stream as declared: a live one without end.
     *
     * @param replaced for a rebuild, the positions of the job before, so as to start no later than that one did
     */
    record AsDeclared(Map<String, Map<String, String>> replaced) implements Extent {
        public AsDeclared() {
            this(Map.of());
        }
    }

    /** A live stream is read completely up to its present end; others as declared. */
    record PresentRows() implements Extent {}

    /**
     * Every stream again, for the complete answer. A live one stops at the positions that an earlier job reported.
     *
     * @param positions by source, then by partition
     */
    record Again(Map<String, Map<String, String>> positions) implements Extent {}
}
