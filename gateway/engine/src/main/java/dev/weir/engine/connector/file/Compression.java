package dev.weir.engine.connector.file;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** As in Flink, the ending of a file's name says how it is compressed. */
final class Compression {
    /** The file does not start as its name says it should. */
    static final class NotAnArchive extends IOException {
        private static final long serialVersionUID = 1L;

        NotAnArchive(Throwable cause) {
            super(cause.getMessage(), cause);
        }
    }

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

    /** The name that the file would have if it were not compressed. */
    static String plainName(Path file) {
        String name = String.valueOf(file.getFileName());
        return applies(file) ? FilenameUtils.removeExtension(name) : name;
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
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            // The bzip2 reader takes in a whole block at once, and has no special word for one that is cut short.
            throw cause instanceof IOException fault
                            && (fault instanceof EOFException || method.equals(CompressorStreamFactory.BZIP2))
                    ? fault
                    : new NotAnArchive(cause);
        }
    }

    private static @Nullable String method(Path file) {
        return METHODS.get(FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT));
    }
}
