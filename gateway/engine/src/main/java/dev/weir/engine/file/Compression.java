package dev.weir.engine.file;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** As in Flink, the ending of a file's name says how it is compressed. */
final class Compression {
    private static final Map<String, String> METHODS = Map.of(
            "gz", CompressorStreamFactory.GZIP,
            "gzip", CompressorStreamFactory.GZIP,
            "bz2", CompressorStreamFactory.BZIP2,
            "xz", CompressorStreamFactory.XZ,
            "deflate", CompressorStreamFactory.DEFLATE);
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int MEMORY_LIMIT_KIB = 128 << 10;

    private Compression() {}

    static boolean applies(Path file) {
        return method(file) != null;
    }

    static InputStream undo(Path file, InputStream stored) throws IOException {
        String method = method(file);
        if (method == null) {
            return stored;
        }
        try {
            return new CompressorStreamFactory(true, MEMORY_LIMIT_KIB)
                    .createCompressorInputStream(method, new BufferedInputStream(stored, BUFFER_BYTES));
        } catch (CompressorException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
        }
    }

    private static @Nullable String method(Path file) {
        return METHODS.get(FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT));
    }
}
