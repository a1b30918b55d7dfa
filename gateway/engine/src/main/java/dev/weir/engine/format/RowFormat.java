package dev.weir.engine.format;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** How a stream's bytes become rows. */
public final class RowFormat {
    private RowFormat() {}

    public static RowFormat of(Map<String, String> options, RowType declared, List<Integer> wanted, ZoneId zone) {
        return new RowFormat();
    }

    public boolean ignoresParseErrors() {
        return false;
    }

    public MessageBatch decode(List<byte @Nullable []> values, IntFunction<String> positions) {
        throw new UnsupportedOperationException();
    }
}
