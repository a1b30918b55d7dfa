package dev.weir.engine.connector.file;

import dev.weir.engine.delivery.Serializers;
import dev.weir.engine.delivery.Target;
import dev.weir.engine.delivery.TargetWriter;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.table.utils.PartitionPathUtils;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes each batch as whole files in a draft, which a {@link CommitFolder} then adds to the target. */
final class FolderWriter implements TargetWriter {
    private static final int MAX_OPEN_FILES = 64;
    private static final int MAX_NAME_BYTES = 255;

    /** Readers of CSV skip a blank line, which a row of one NULL would be. */
    private static final byte[] EMPTY_FIELD = {'"', '"'};

    /** In each file's name, since a job that is resumed from a backup uses its batches' numbers again. */
    private final UUID run = UUID.randomUUID();

    private final FileTarget target;
    private final Target.Sender sender;
    private final CommitFolder commits;
    private final Path draft;
    private final ProjectedRowData inFile;
    private final Map<String, Part> parts = new HashMap<>();
    private final Deque<Part> open = new ArrayDeque<>();

    FolderWriter(FileTarget target, Target.Sender sender) {
        this.target = target;
        this.sender = sender;
        commits = new CommitFolder(Path.of(target.path()), sender.id());
        // A run that has been replaced may still be writing its own.
        draft = commits.path().resolve("draft-" + run);
        inFile = ProjectedRowData.from(IntStream.range(0, firstFolderColumn()).toArray());
        try {
            commits.recover();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public Receipt lastCommit() {
        return new Receipt(commits.lastCommit(), "the folder " + commits.path());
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
            commits.commit(draft, number);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private WeirException failure(IOException error) {
        boolean denied = error instanceof AccessDeniedException;
        String reason = error instanceof FileSystemException system ? system.getReason() : error.getMessage();
        return new WeirException(
                        denied ? ErrorCode.PERMISSION_DENIED : ErrorCode.IO_ERROR,
                        "The folder " + target.path() + " can't be written.",
                        error)
                .withDetail(denied ? "Permission denied." : reason);
    }

    @Override
    public void close() throws IOException {
        open.forEach(part -> IOUtils.closeQuietly(part.out));
        if (!sender.live()) {
            commits.undoUnfinished();
        }
        Path unwanted = sender.live() ? draft : commits.path();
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
                        .resolve(String.format(Locale.ROOT, CommitFolder.HIDDEN + "%06d-%s", index, run));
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
