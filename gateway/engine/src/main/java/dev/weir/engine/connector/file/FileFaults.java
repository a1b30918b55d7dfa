package dev.weir.engine.connector.file;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Words the failure to read a file. */
final class FileFaults {
    private FileFaults() {}

    static WeirException of(Path file, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new WeirException(ErrorCode.UNDEFINED_FILE, "The file " + file + " is no longer there.", cause);
        }
        if (cause instanceof AccessDeniedException denied) {
            return new WeirException(
                    ErrorCode.PERMISSION_DENIED, "Weir is not allowed to read " + denied.getFile() + ".", cause);
        }
        if (cause instanceof EOFException) {
            return new WeirException(ErrorCode.UNREADABLE_ROW, "The compressed file " + file + " is truncated.", cause)
                    .withHint("Copy it again, or wait until it has been written completely.");
        }
        if (Compression.applies(file) && !(cause instanceof FileSystemException)) {
            return new WeirException(ErrorCode.UNREADABLE_ROW, "The compressed file " + file + " is damaged.", cause)
                    .withDetail(cause.getMessage());
        }
        return new WeirException(ErrorCode.IO_ERROR, "Could not read " + file + ".", cause)
                .withDetail(cause.getMessage());
    }
}
