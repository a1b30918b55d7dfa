package dev.weir.engine.state;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import org.apache.flink.api.common.state.MapState;
import org.jspecify.annotations.Nullable;

/** One shard's numbered blocks of bytes in Flink's keyed state. */
final class Blocks {
    private final MapState<Long, byte[]> state;
    private final Runnable selectShard;

    /** @param selectShard makes the shard Flink's current key */
    Blocks(MapState<Long, byte[]> state, Runnable selectShard) {
        this.state = state;
        this.selectShard = selectShard;
    }

    byte @Nullable [] find(long number) {
        return access(() -> state.get(number));
    }

    byte[] get(long number) {
        byte[] block = find(number);
        if (block == null) {
            throw new WeirException(ErrorCode.DATA_LOST, "Part of the job's saved state is missing.")
                    .withHint("Rebuild the table from its source.");
        }
        return block;
    }

    void put(long number, byte[] block) {
        access(() -> {
            state.put(number, block);
            return null;
        });
    }

    void remove(long number) {
        access(() -> {
            state.remove(number);
            return null;
        });
    }

    private byte @Nullable [] access(Callable<byte @Nullable []> action) {
        selectShard.run();
        try {
            return action.call();
        } catch (Exception e) {
            throw new UncheckedIOException(new IOException("The state store failed: " + e.getMessage(), e));
        }
    }
}
