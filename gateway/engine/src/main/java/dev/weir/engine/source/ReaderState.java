package dev.weir.engine.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a checkpoint holds of one stream. */
record ReaderState(int version, long watermark, boolean wasIdle, long servedRequest, List<SavedPartition> partitions) {
    static final int VERSION = 1;

    /** @param bookmark null until the feed has said where the partition starts */
    record SavedPartition(String name, @Nullable Bookmark bookmark, long watermark, boolean backlog, boolean silent) {}
}
