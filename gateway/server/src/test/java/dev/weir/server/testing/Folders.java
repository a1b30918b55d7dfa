package dev.weir.server.testing;

import dev.weir.engine.connector.file.FileListing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a {@code filesystem} target as another program would. */
public final class Folders {
    private Folders() {}

    /** The lines of the files that are not hidden, in the order of their names. */
    public static List<String> lines(Path folder) {
        List<String> lines = new ArrayList<>();
        try {
            for (Path file : FileListing.list(folder.toString())) {
                lines.addAll(Files.readAllLines(file));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines;
    }
}
