package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;

/** Bounds the large messages that all connections together hold whole, so that they leave the heap to the jobs. */
final class StatementMemory {
    /** The most connections can't add up to much with messages of this size. */
    static final int UNCOUNTED_BYTES = 64 * 1024;

    /** A message is copied a few times on its way: as it arrives, as text, and for its statements. */
    private final long limit = Runtime.getRuntime().maxMemory() / 5;

    private long held;

    /** Whether there was room. */
    synchronized boolean take(int bytes) {
        boolean fits = held + bytes <= limit;
        held += fits ? bytes : 0;
        return fits;
    }

    synchronized void giveBack(int bytes) {
        held -= bytes;
    }

    static WeirException exhausted() {
        return new WeirException(ErrorCode.OUT_OF_MEMORY, "Weir has no memory to spare for a statement of this size.")
                .withHint("Send it again when other large statements have ended, or load the rows with COPY.");
    }
}
