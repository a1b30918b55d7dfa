package dev.weir.engine.reader;

import java.util.Map;

/**
 * Fetches and decodes one stream's rows on a thread of its own, and puts them in the {@link Inbox}. All that can fail
 * or block belongs in {@link #run}, not in the constructor.
 */
public interface Fetcher {
    /** The partition of a stream that has just one. */
    String ONLY_PARTITION = "0";

    /** Returns at the end of the input. It is stopped by interruption, and frees what it holds either way. */
    void run() throws Exception;

    /** Called by the reading task once a checkpoint holds these positions, by partition. Must not block. */
    default void checkpointed(Map<String, String> positions) {}
}
