package dev.weir.bench.rig;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the command line asked for. */
public record Settings(
        int rows,
        int runs,
        long seed,
        Pattern only,
        boolean withPeer,
        @Nullable Path data) {
    public boolean includes(String caseName) {
        return only.matcher(caseName).find();
    }

    public int warmUpRows() {
        return Math.min(rows, 1_000_000);
    }
}
