package dev.weir.engine.file;

import dev.weir.engine.format.RowFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Reads files in order. */
public final class FileBatches implements AutoCloseable {
    public FileBatches(RowFormat format, List<Path> files, FilePosition from) {}

    public @Nullable FileBatch poll() {
        throw new UnsupportedOperationException();
    }

    public CompletableFuture<Void> available() {
        throw new UnsupportedOperationException();
    }

    public @Nullable FileBatch take() {
        throw new UnsupportedOperationException();
    }

    public Path failedFile() {
        throw new UnsupportedOperationException();
    }

    public boolean isFinished() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
}
