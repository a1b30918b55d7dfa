package dev.weir.server.job.run;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.sink.RebuildHint;
import dev.weir.server.job.storage.JobInfo;
import java.io.DataInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.state.IncrementalKeyedStateHandle.HandleAndLocalPath;
import org.apache.flink.runtime.state.IncrementalRemoteKeyedStateHandle;
import org.apache.flink.runtime.state.filesystem.AbstractFsCheckpointStorageAccess;
import org.apache.flink.runtime.state.filesystem.FileStateHandle;
import org.apache.flink.runtime.state.filesystem.RelativeFileStateHandle;

/** The folders in which live jobs keep their checkpoints, one for each job through all its runs. */
public record Checkpoints(Path root) {
    private static final String PREFIX = AbstractFsCheckpointStorageAccess.CHECKPOINT_DIR_PREFIX;
    private static final String METADATA = AbstractFsCheckpointStorageAccess.METADATA_FILE_NAME;

    Path folderOf(long jobId) {
        return new Path(root, Long.toString(jobId));
    }

    /** The checkpoint to go on from. Whatever a crash left beside it is deleted, so no run of the job may be alive. */
    Optional<Path> prepareRestore(JobInfo job) {
        Path folder = folderOf(job.id());
        return reaching(() -> {
            FileSystem files = folder.getFileSystem();
            List<Path> newestFirst = list(folder).stream()
                    .map(FileStatus::getPath)
                    .filter(path -> path.getName().matches(PREFIX + "\\d+"))
                    .sorted(Comparator.comparingLong(
                                    (Path path) -> Long.parseLong(path.getName().substring(PREFIX.length())))
                            .reversed())
                    .toList();
            Path latest = null;
            Set<String> needed = Set.of();
            for (Path checkpoint : newestFirst) {
                if (latest == null && files.exists(new Path(checkpoint, METADATA))) {
                    latest = checkpoint;
                    needed = adoptSharedFiles(checkpoint, job);
                } else {
                    files.delete(checkpoint, true);
                }
            }
            for (FileStatus shared :
                    list(new Path(folder, AbstractFsCheckpointStorageAccess.CHECKPOINT_SHARED_STATE_DIR))) {
                if (latest != null
                        && !shared.isDir()
                        && !needed.contains(shared.getPath().getName())) {
                    files.delete(shared.getPath(), false);
                }
            }
            return Optional.ofNullable(latest);
        });
    }

    /**
     * Checks the files that a checkpoint shares, and gives their names. Flink records their full paths, so in a folder
     * that was moved or copied they are pointed at this folder's files: a run deletes those that it restored from.
     */
    private static Set<String> adoptSharedFiles(Path checkpoint, JobInfo job) throws IOException {
        FileSystem files = checkpoint.getFileSystem();
        CheckpointMetadata metadata;
        try (DataInputStream in = new DataInputStream(files.open(new Path(checkpoint, METADATA)))) {
            try {
                metadata = parse(in, checkpoint);
            } catch (IOException | RuntimeException e) {
                throw damaged(job, new Path(checkpoint, METADATA) + " cannot be read.");
            }
        }
        List<HandleAndLocalPath> entries = metadata.getOperatorStates().stream()
                .flatMap(operator -> operator.getStates().stream())
                .flatMap(subtask -> subtask.getManagedKeyedState().stream())
                .flatMap(state -> state instanceof IncrementalRemoteKeyedStateHandle incremental
                        ? Stream.concat(incremental.getSharedState().stream(), incremental.getPrivateState().stream())
                        : Stream.empty())
                .toList();
        Path shared = new Path(checkpoint.getParent(), AbstractFsCheckpointStorageAccess.CHECKPOINT_SHARED_STATE_DIR);
        Set<String> names = new HashSet<>();
        boolean moved = false;
        for (HandleAndLocalPath entry : entries) {
            if (entry.getHandle() instanceof FileStateHandle handle) {
                Path file = handle.getFilePath();
                Path here = new Path(shared, file.getName());
                if (!(handle instanceof RelativeFileStateHandle) && !file.equals(here)) {
                    file = here;
                    entry.replaceHandle(new FileStateHandle(here, handle.getStateSize()));
                    moved = true;
                }
                if (!files.exists(file) || files.getFileStatus(file).getLen() < handle.getStateSize()) {
                    throw damaged(job, file + " is missing or cut short.");
                }
                names.add(file.getName());
            }
        }
        if (moved) {
            replaceMetadata(checkpoint, metadata);
        }
        return names;
    }

    static CheckpointMetadata load(Path checkpoint) throws IOException {
        try (DataInputStream in =
                new DataInputStream(checkpoint.getFileSystem().open(new Path(checkpoint, METADATA)))) {
            return parse(in, checkpoint);
        }
    }

    private static CheckpointMetadata parse(DataInputStream in, Path checkpoint) throws IOException {
        return org.apache.flink.runtime.checkpoint.Checkpoints.loadCheckpointMetadata(
                in, Checkpoints.class.getClassLoader(), checkpoint.toString());
    }

    static void replaceMetadata(Path checkpoint, CheckpointMetadata metadata) throws IOException {
        FileSystem files = checkpoint.getFileSystem();
        Path draft = new Path(checkpoint, METADATA + ".moved");
        try (FSDataOutputStream out = files.create(draft, FileSystem.WriteMode.OVERWRITE)) {
            org.apache.flink.runtime.checkpoint.Checkpoints.storeCheckpointMetadata(metadata, out);
            out.sync();
        }
        Path target = new Path(checkpoint, METADATA);
        if (!files.rename(draft, target)) {
            throw new IOException("Could not replace " + target);
        }
    }

    public long bytesOf(long jobId) {
        return reaching(() -> bytesBelow(folderOf(jobId)));
    }

    private static long bytesBelow(Path folder) throws IOException {
        long bytes = 0;
        for (FileStatus entry : list(folder)) {
            bytes += entry.isDir() ? bytesBelow(entry.getPath()) : entry.getLen();
        }
        return bytes;
    }

    /** The jobs that have a folder. */
    List<Long> jobIds() {
        return reaching(() -> list(root)).stream()
                .map(entry -> entry.getPath().getName())
                .filter(name -> name.matches("\\d+"))
                .map(Long::valueOf)
                .toList();
    }

    void delete(long jobId) {
        reaching(() -> root.getFileSystem().delete(folderOf(jobId), true));
    }

    private static List<FileStatus> list(Path folder) throws IOException {
        try {
            FileStatus[] entries = folder.getFileSystem().listStatus(folder);
            return entries == null
                    ? List.of()
                    : Arrays.stream(entries).filter(entry -> entry != null).toList();
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    static WeirException damaged(JobInfo job, String detail) {
        return new WeirException(ErrorCode.DATA_LOST, "The checkpoint of " + job.name() + " is damaged.")
                .withDetail(detail)
                .withHint(RebuildHint.of(job.name().toString(), job.materialized()));
    }

    private <T> T reaching(IOSupplier<T> work) {
        try {
            return work.get();
        } catch (IOException e) {
            throw new WeirException(ErrorCode.IO_ERROR, "The checkpoints in " + root + " cannot be reached.", e)
                    .withDetail(e.getMessage());
        }
    }
}
