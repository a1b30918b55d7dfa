package dev.weir.engine.operator.window;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.state.Sharding;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.apache.flink.api.common.state.MapState;
import org.jspecify.annotations.Nullable;

/** One shard's numbered blocks of bytes in Flink's keyed state. */
final class Blocks {
    private final MapState<Long, byte[]> state;
    private final Consumer<Object> keyContext;
    private final Integer flinkKey;

    Blocks(MapState<Long, byte[]> state, Consumer<Object> keyContext, int shard) {
        this.state = state;
        this.keyContext = keyContext;
        this.flinkKey = Sharding.flinkKeyOf(shard);
    }

    byte @Nullable [] find(long number) throws IOException {
        return access(() -> state.get(number));
    }

    byte[] get(long number) throws IOException {
        byte[] block = find(number);
        if (block == null) {
            throw new WeirException(ErrorCode.DATA_LOST, "Part of a window's saved state is missing.")
                    .withHint("Rebuild the table from its source.");
        }
        return block;
    }

    void put(long number, byte[] block) throws IOException {
        access(() -> {
            state.put(number, block);
            return null;
        });
    }

    void remove(long number) throws IOException {
        access(() -> {
            state.remove(number);
            return null;
        });
    }

    private byte @Nullable [] access(Callable<byte @Nullable []> action) throws IOException {
        keyContext.accept(flinkKey);
        try {
            return action.call();
        } catch (Exception e) {
            throw new IOException("The window state store failed: " + e.getMessage(), e);
        }
    }
}
