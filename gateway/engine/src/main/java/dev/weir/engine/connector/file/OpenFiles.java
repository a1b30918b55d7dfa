package dev.weir.engine.connector.file;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The files that are open for writing, as Linux shows them under {@code /proc}. It shows no process of another machine
 * or container, nor of another user unless Weir is root, so finding no writer proves nothing.
 */
final class OpenFiles {
    /** Going through every process takes milliseconds, so the answer is used for this long. */
    static final long FRESH_MILLIS = 1000;

    /** The descriptors, by the last part of their files' names. Others are not followed, since a mount may hang. */
    private final Map<Path, List<Path>> descriptors = new HashMap<>();

    private long scannedAt;

    boolean hasWriter(Path file, long now) {
        if (Math.abs(now - scannedAt) >= FRESH_MILLIS) {
            scannedAt = now;
            scan();
        }
        try {
            return descriptors.getOrDefault(file.toRealPath().getFileName(), List.of()).stream()
                    .anyMatch(link -> writes(link, file));
        } catch (IOException goneMeanwhile) {
            return false;
        }
    }

    private void scan() {
        descriptors.clear();
        for (File process : entriesOf(new File("/proc"))) {
            if (Character.isDigit(process.getName().charAt(0))) {
                entriesOf(new File(process, "fd")).forEach(link -> note(link.toPath()));
            }
        }
    }

    private void note(Path link) {
        try {
            descriptors
                    .computeIfAbsent(Files.readSymbolicLink(link).getFileName(), name -> new ArrayList<>())
                    .add(link);
        } catch (IOException closedMeanwhile) {
            // Then it has no writer.
        }
    }

    /** The link's own permissions tell how the file was opened. */
    private static boolean writes(Path link, Path file) {
        try {
            return Files.isSameFile(link, file)
                    && Files.getPosixFilePermissions(link, LinkOption.NOFOLLOW_LINKS)
                            .contains(PosixFilePermission.OWNER_WRITE);
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    private static List<File> entriesOf(File folder) {
        File[] entries = folder.listFiles();
        return entries == null ? List.of() : List.of(entries);
    }
}
