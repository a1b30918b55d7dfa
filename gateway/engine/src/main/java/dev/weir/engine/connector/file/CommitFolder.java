package dev.weir.engine.connector.file;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;

/**
 * A job's hidden folder within a {@code filesystem} target, through which its files are added all or not at all.
 *
 * <p>Batch 7 is written in {@code .weir-ID/draft-RUN}, and renaming that to {@code .weir-ID/7} is the commit. Its files
 * are then moved into place, one by one. After a crash a draft is deleted, and the rest of a batch is moved. The empty
 * folder {@code 7} stays to tell the number.
 */
public final class CommitFolder {
    /** Starts the names of files until they are in place. */
    static final String HIDDEN = ".";

    private final Path root;
    private final UUID job;
    private final Path own;
    private final List<Path> moved = new ArrayList<>();
    private long lastCommit;

    CommitFolder(Path root, UUID job) {
        this.root = root;
        this.job = job;
        own = root.resolve(".weir-" + job);
    }

    /** Finishes the commit of a job that will never run again, if it made one, and removes its hidden folder. */
    public static void settle(Path root, UUID job) throws IOException {
        CommitFolder folder = new CommitFolder(root, job);
        if (Files.exists(folder.own)) {
            folder.recover();
            PathUtils.deleteDirectory(folder.own);
        }
    }

    Path path() {
        return own;
    }

    long lastCommit() {
        return lastCommit;
    }

    void recover() throws IOException {
        Files.createDirectories(own);
        sync(root);
        try (Stream<Path> entries = Files.list(own)) {
            for (Path left : entries.toList()) {
                String name = String.valueOf(left.getFileName());
                if (name.matches("\\d+")) {
                    publish(Long.parseLong(name));
                } else {
                    PathUtils.deleteDirectory(left);
                }
            }
        }
    }

    void commit(Path draft, long number) throws IOException {
        for (Path entry : tree(draft)) {
            sync(entry);
        }
        Files.move(draft, own.resolve(Long.toString(number)), StandardCopyOption.ATOMIC_MOVE);
        sync(own);
        publish(number);
    }

    /** Takes back the files of a commit that has failed midway, for a job that will not try it again. */
    void undoUnfinished() throws IOException {
        for (Path file : moved) {
            Files.deleteIfExists(file);
        }
    }

    /** Moves a committed batch's files into place, and keeps only the highest number. */
    private void publish(long number) throws IOException {
        Path batch = own.resolve(Long.toString(number));
        Set<Path> changed = new HashSet<>();
        for (Path entry : tree(batch)) {
            Path place = root.resolve(batch.relativize(entry).toString());
            if (Files.isDirectory(entry)) {
                changed.add(Files.createDirectories(place));
            } else {
                // Names sort in the order of writing, which is the order in which they are read.
                String part = String.valueOf(entry.getFileName()).replace(HIDDEN, "-");
                String name = String.format(Locale.ROOT, "part-%s-%012d%s", job, number, part);
                moved.add(Files.move(entry, place.resolveSibling(name), StandardCopyOption.ATOMIC_MOVE));
            }
        }
        for (Path folder : changed) {
            sync(folder);
        }
        moved.clear();
        FileUtils.cleanDirectory(batch.toFile());
        Files.deleteIfExists(own.resolve(Long.toString(Math.min(number, lastCommit))));
        lastCommit = Math.max(number, lastCommit);
    }

    /** Each folder comes before what it holds. */
    private static List<Path> tree(Path folder) throws IOException {
        try (Stream<Path> entries = Files.walk(folder)) {
            return entries.sorted().toList();
        }
    }

    private static void sync(Path entry) throws IOException {
        try (FileChannel channel = FileChannel.open(entry)) {
            channel.force(true);
        }
    }
}
