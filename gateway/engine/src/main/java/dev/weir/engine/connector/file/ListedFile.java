package dev.weir.engine.connector.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/**
 * A file as a listing found it.
 *
 * @param key its device and inode, which survive a rename, and are given to another file once it is deleted
 */
record ListedFile(Path path, String key, long size, long modified) {
    static ListedFile of(Path path) throws IOException {
        BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
        return new ListedFile(
                path,
                Objects.requireNonNullElse(now.fileKey(), path).toString(),
                now.size(),
                now.lastModifiedTime().toMillis());
    }
}
