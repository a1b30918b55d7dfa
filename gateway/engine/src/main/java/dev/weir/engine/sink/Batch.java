package dev.weir.engine.sink;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.util.IOUtils;

/** The rows of one commit. */
record Batch(Spool inserts, Spool changes, Spool lateRows, Spool rejectedRows) implements Closeable {
    static Batch empty(Path directory) {
        return new Batch(new Spool(directory), new Spool(directory), new Spool(directory), new Spool(directory));
    }

    static Batch load(DataInputStream in, Path directory) throws IOException {
        Batch batch = empty(directory);
        for (Spool spool : batch.spools()) {
            spool.load(in);
        }
        return batch;
    }

    void save(DataOutputStream out) throws IOException {
        for (Spool spool : spools()) {
            spool.save(out);
        }
    }

    boolean isEmpty() {
        return spools().stream().allMatch(Spool::isEmpty);
    }

    long bytes() {
        return spools().stream().mapToLong(Spool::bytes).sum();
    }

    @Override
    public void close() {
        IOUtils.closeAllQuietly(spools());
    }

    private List<Spool> spools() {
        return List.of(inserts, changes, lateRows, rejectedRows);
    }
}
