package dev.weir.engine.delivery;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.table.utils.PartitionPathUtils;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Adds each batch to a folder as whole files. They are written in a hidden folder of the job's, and renaming that to
 * the batch's number is the commit. The files are then moved into place, after a crash too, and the empty folder stays
 * to tell the number.
 */
final class FolderWriter implements TargetWriter {
    private static final int MAX_OPEN_FILES = 64;
    private static final int MAX_NAME_BYTES = 255;
    private static final String HIDDEN = ".";

    /** Readers of CSV skip a blank line, which a row of one NULL would be. */
    private static final byte[] EMPTY_FIELD = {'"', '"'};

    /** In each file's name, since a job that is resumed from a backup uses its batches' numbers again. */
    private final UUID run = UUID.randomUUID();

    private final FileTarget target;
    private final Target.Sender sender;
    private final Path root;
    private final Path own;
    private final Path draft;
    private final ProjectedRowData inFile;
    private final Map<String, Part> parts = new HashMap<>();
    private final Deque<Part> open = new ArrayDeque<>();
    private long lastCommit;

    FolderWriter(FileTarget target, Target.Sender sender) {
        this.target = target;
        this.sender = sender;
        root = Path.of(target.path());
        own = root.resolve(".weir-" + sender.id());
        // A run that has been replaced may still be writing its own.
        draft = own.resolve("draft-" + run);
        inFile = ProjectedRowData.from(IntStream.range(0, firstFolderColumn()).toArray());
        try {
            Files.createDirectories(own);
            sync(root);
            for (Path left : list(own)) {
                String name = String.valueOf(left.getFileName());
                if (name.matches("\\d+")) {
                    publish(Long.parseLong(name));
                } else {
                    PathUtils.deleteDirectory(left);
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public long lastCommit() {
        return lastCommit;
    }

    @Override
    public String placeOfLastCommit() {
        return "the folder " + own;
    }

    @Override
    public void write(Iterable<RowData> rows, Refusals refusals) {
        try {
            Files.createDirectories(draft);
            for (RowData row : rows) {
                Line line = lineOf(row, refusals);
                if (line != null) {
                    parts.computeIfAbsent(line.folder(), Part::new).add(line.bytes());
                }
            }
            while (!open.isEmpty()) {
                open.getFirst().finish();
            }
            parts.clear();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void recall(long number, Iterable<RowData> rows, Refusals refusals) throws IOException {
        for (RowData row : rows) {
            lineOf(row, refusals);
        }
    }

    private record Line(String folder, byte[] bytes) {}

    private @Nullable Line lineOf(RowData row, Refusals refusals) throws IOException {
        try {
            byte[] line = target.format().serialize(inFile.replaceRow(row));
            return new Line(folderOf(row), line.length == 0 ? EMPTY_FIELD : line);
        } catch (RuntimeException e) {
            refusals.add(row, Serializers.reason(e));
            return null;
        }
    }

    private String folderOf(RowData row) {
        if (target.folderColumns() == 0) {
            return "";
        }
        LinkedHashMap<String, String> values = new LinkedHashMap<>();
        for (int i = firstFolderColumn(); i < row.getArity(); i++) {
            String name = target.columns().getFieldNames().get(i);
            String value =
                    row.isNullAt(i) ? target.nullName() : row.getString(i).toString();
            if (value.isEmpty() || (!row.isNullAt(i) && value.equals(target.nullName()))) {
                throw new IllegalArgumentException("a folder's name can't tell this \"" + name + "\" from NULL.");
            }
            values.put(name, value);
        }
        String folder = PartitionPathUtils.generatePartitionPath(values);
        for (Path name : Path.of(folder)) {
            if (name.toString().getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
                throw new IllegalArgumentException("a folder's name may have " + MAX_NAME_BYTES + " bytes.");
            }
        }
        return folder;
    }

    private int firstFolderColumn() {
        return target.columns().getFieldCount() - target.folderColumns();
    }

    @Override
    public void commit(long number) {
        try {
            for (Path entry : tree(draft)) {
                sync(entry);
            }
            Files.move(draft, own.resolve(Long.toString(number)), StandardCopyOption.ATOMIC_MOVE);
            sync(own);
            publish(number);
        } catch (IOException e) {
            throw failure(e);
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
                String name = String.format(
                        Locale.ROOT,
                        "part-%s-%012d%s",
                        sender.id(),
                        number,
                        String.valueOf(entry.getFileName()).replace(HIDDEN, "-"));
                Files.move(entry, place.resolveSibling(name), StandardCopyOption.ATOMIC_MOVE);
            }
        }
        for (Path folder : changed) {
            sync(folder);
        }
        FileUtils.cleanDirectory(batch.toFile());
        Files.deleteIfExists(own.resolve(Long.toString(Math.min(number, lastCommit))));
        lastCommit = Math.max(number, lastCommit);
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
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

    private WeirException failure(IOException error) {
        boolean denied = error instanceof AccessDeniedException;
        String reason = error instanceof FileSystemException system ? system.getReason() : error.getMessage();
        return new WeirException(
                        denied ? ErrorCode.PERMISSION_DENIED : ErrorCode.IO_ERROR,
                        "The folder " + root + " can't be written.",
                        error)
                .withDetail(denied ? "Permission denied." : reason);
    }

    @Override
    public void close() throws IOException {
        open.forEach(part -> IOUtils.closeQuietly(part.out));
        Path unwanted = sender.live() ? draft : own;
        if (Files.exists(unwanted)) {
            PathUtils.deleteDirectory(unwanted);
        }
    }

    /** The files of one folder in the batch that is being written. */
    private final class Part {
        private final Path folder;
        private @Nullable OutputStream out;
        private int index;
        private long bytes;

        Part(String name) {
            folder = draft.resolve(name);
        }

        void add(byte[] line) throws IOException {
            if (out == null) {
                if (open.size() == MAX_OPEN_FILES) {
                    open.getFirst().finish();
                }
                Path file = Files.createDirectories(folder)
                        .resolve(String.format(Locale.ROOT, HIDDEN + "%06d-%s", index, run));
                out = new BufferedOutputStream(
                        Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND), 1 << 16);
                open.add(this);
            }
            out.write(line);
            out.write('\n');
            bytes += line.length + 1;
            if (bytes >= target.fileBytes()) {
                finish();
                index++;
                bytes = 0;
            }
        }

        void finish() throws IOException {
            open.remove(this);
            Objects.requireNonNull(out).close();
            out = null;
        }
    }
}
