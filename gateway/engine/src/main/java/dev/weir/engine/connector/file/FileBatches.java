package dev.weir.engine.connector.file;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Chunk;
import dev.weir.engine.format.FileDecoder;
import dev.weir.engine.format.FileRows;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.RowFormat;
import dev.weir.engine.format.SeenNames;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Reads files in order, a bounded way ahead and on other threads, for one consuming thread. */
public final class FileBatches implements AutoCloseable {
    private static final int CHUNKS_IN_FLIGHT = 1 + 2 * DecodingPool.THREADS;

    /** A folder whose files all deserve the same notice should not bury the user in them. */
    private static final int MAX_FILE_NOTICES = 10;

    private record Outcome(
            Path file, @Nullable FileBatch batch, @Nullable Throwable fault) {}

    private final RowFormat format;
    private final List<FileInput> files;
    private final Handover<Outcome> handover = new Handover<>();
    private final Thread reader = new Thread(this::readAll, "weir-file-reader");
    private @Nullable Path failedFile;

    // Only the reading thread uses these.
    private final SeenNames names = new SeenNames();
    private int fileNotices;

    /** Reads all the files, but for the rows that {@code from} has passed in the one that it names. */
    public FileBatches(RowFormat format, List<Path> files, FilePosition from) {
        this(
                format,
                files.stream()
                        .map(file -> FileInput.after(file, file.toString().equals(from.file()) ? from.rows() : 0))
                        .toList());
    }

    public FileBatches(RowFormat format, List<FileInput> files) {
        this.format = format;
        this.files = List.copyOf(files);

        reader.setDaemon(true);
        reader.start();
    }

    /**
     * The next batch, or null if none is ready.
     *
     * @throws WeirException if the rest of a file can't be read; the next call goes on with the file after it
     */
    public @Nullable FileBatch poll() {
        Outcome outcome = handover.poll();
        if (outcome != null && outcome.fault() != null) {
            failedFile = outcome.file();
            ExceptionUtils.rethrow(outcome.fault());
        }
        return outcome == null ? null : outcome.batch();
    }

    /** Completes when {@link #poll} has something to give, or all is read. */
    public CompletableFuture<Void> available() {
        return handover.available();
    }

    /** Like {@link #poll}, but waits, and gives null only when all is read. */
    public @Nullable FileBatch take() {
        try {
            FileBatch batch = poll();
            while (batch == null && !isFinished()) {
                available().get();
                batch = poll();
            }
            return batch;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WeirException(ErrorCode.CANCELLED, "Reading was cancelled.", e);
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The file of the last fault. */
    public Path failedFile() {
        return Objects.requireNonNull(failedFile);
    }

    public boolean isFinished() {
        return handover.isDrained();
    }

    @Override
    public void close() {
        reader.interrupt();
    }

    private void readAll() {
        try {
            for (int i = 0; i < files.size() && !Thread.currentThread().isInterrupted(); i++) {
                Path file = files.get(i).file();
                try {
                    new OneFile(files.get(i), i == files.size() - 1).read();
                } catch (CharacterCodingException e) {
                    handover.put(new Outcome(file, null, format.wrongEncoding(file.toString())), 0);
                } catch (IOException e) {
                    handover.put(new Outcome(file, null, FileFaults.of(file, e)), 0);
                } catch (RuntimeException | Error e) {
                    handover.put(new Outcome(file, null, e), 0);
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } finally {
            handover.end();
        }
    }

    private final class OneFile {
        private final FileInput input;
        private final Path file;
        private final boolean lastFile;
        private final List<String> notices = new ArrayList<>();
        private final Queue<FileDecoder.Pending> inFlight = new ArrayDeque<>();
        private long rowsSeen;

        OneFile(FileInput input, boolean lastFile) {
            this.input = input;
            this.lastFile = lastFile;
            file = input.file();
            rowsSeen = input.rowsBefore();
        }

        void read() throws IOException, InterruptedException {
            try (FileChunks chunks = new FileChunks(input, format.encoding(), 0)) {
                Chunk head = chunks.next();
                FileDecoder decoder = open(head);
                if (input.from().offset() == 0) {
                    decode(decoder, head, chunks);
                    return;
                }
                decoder.resumeAt(input.from());
                try (FileChunks rest =
                        new FileChunks(input, format.encoding(), input.from().offset())) {
                    decode(decoder, rest.next(), rest);
                }
            }
        }

        private FileDecoder open(Chunk head) {
            FileDecoder decoder = format.open(file.toString(), input.growing() ? head.wholeLines() : head, names);
            if (input.growing()) {
                decoder.expectMore();
            }
            if (input.rowsRead() == 0) {
                decoder.notices().stream().limit(MAX_FILE_NOTICES - fileNotices).forEach(notices::add);
                fileNotices += notices.size();
            }
            return decoder;
        }

        private void decode(FileDecoder decoder, Chunk first, FileChunks chunks)
                throws IOException, InterruptedException {
            try {
                Chunk chunk = first;
                inFlight.add(decoder.start(chunk, DecodingPool.EXECUTOR));
                while (!chunk.last()) {
                    while (inFlight.size() >= CHUNKS_IN_FLIGHT
                            || (!inFlight.isEmpty() && inFlight.element().isDecoded())) {
                        decoder.finish(inFlight.remove(), this::handOver);
                    }
                    try {
                        chunk = chunks.next();
                    } catch (IOException e) {
                        // Which rows precede a fault must not depend on timing.
                        finishAll(decoder);
                        throw e;
                    }
                    inFlight.add(decoder.start(chunk, DecodingPool.EXECUTOR));
                }
                finishAll(decoder);
            } finally {
                inFlight.forEach(FileDecoder.Pending::cancel);
            }
        }

        private void finishAll(FileDecoder decoder) throws InterruptedException {
            while (!inFlight.isEmpty()) {
                decoder.finish(inFlight.remove(), this::handOver);
            }
        }

        private void handOver(FileRows rows, boolean endsFile) throws InterruptedException {
            int skipped = (int) Math.max(0, Math.min(rows.size(), input.rowsRead() - rowsSeen));
            long firstRow = rowsSeen + skipped;
            rowsSeen += rows.size();
            if (endsFile && lastFile) {
                notices.addAll(format.notices(names));
            }
            if (skipped < rows.size() || endsFile) {
                RowBatch unread = skipped == 0 ? rows : new LaterRows(rows, skipped);
                FileBatch batch = new FileBatch(
                        file, firstRow, unread, endsFile, rows.end(), rows.leavesText(), List.copyOf(notices));
                notices.clear();
                handover.put(new Outcome(file, batch, null), rows.estimatedBytes());
            }
        }
    }
}
