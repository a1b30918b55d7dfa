package dev.weir.engine.connector.file;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.FileRows;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.SeenNames;
import dev.weir.engine.reader.BatchView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Reads files in order, a bounded way ahead and on other threads, for one consuming thread. */
public final class FileBatches implements AutoCloseable {

    /** A folder whose files all deserve the same notice should not bury the user in them. */
    private static final int MAX_FILE_NOTICES = 10;

    private record Outcome(
            @Nullable FileBatch batch, @Nullable Throwable fault) {}

    private final Decoder format;
    private final List<FileInput> files;
    private final ReadAheadQueue<Outcome> ready = new ReadAheadQueue<>();
    private final Thread reader = new Thread(this::readAll, "weir-file-reader");

    // Only the reading thread uses these.
    private final SeenNames names = new SeenNames();
    private int fileNotices;

    /** Reads all the files, but for the rows that {@code from} has passed in the one that it names. */
    public FileBatches(Decoder format, List<Path> files, FilePosition from) {
        this(
                format,
                files.stream()
                        .map(file -> FileInput.after(file, file.toString().equals(from.file()) ? from.rows() : 0))
                        .toList());
    }

    FileBatches(Decoder format, List<FileInput> files) {
        this.format = format;
        this.files = List.copyOf(files);

        reader.setDaemon(true);
        reader.start();
    }

    /**
     * Waits for the next batch. Null once all is read.
     *
     * @throws WeirException if the rest of a file can't be read; the next call goes on with the file after it
     */
    public @Nullable FileBatch take() throws InterruptedException {
        Outcome outcome = ready.take();
        if (outcome != null && outcome.fault() != null) {
            ExceptionUtils.rethrow(outcome.fault());
        }
        return outcome == null ? null : outcome.batch();
    }

    @Override
    public void close() {
        reader.interrupt();
    }

    private void readAll() {
        try {
            for (int i = 0; i < files.size() && !Thread.currentThread().isInterrupted(); i++) {

                try {
                    format.read(files.get(i), names, new OneFile(files.get(i), i == files.size() - 1));
                } catch (IOException e) {
                    ready.put(new Outcome(null, FileFaults.of(files.get(i).file(), e)), 0);
                } catch (RuntimeException | Error e) {
                    ready.put(new Outcome(null, e), 0);
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        } finally {
            ready.end();
        }
    }

    private final class OneFile implements Decoder.Output {
        private final FileInput input;

        private final boolean lastFile;
        private final List<String> notices = new ArrayList<>();

        private long rowsSeen;

        OneFile(FileInput input, boolean lastFile) {
            this.input = input;
            this.lastFile = lastFile;

            rowsSeen = input.rowsBefore();
        }

        @Override
        public void accept(FileRows records) throws InterruptedException {
            if (input.rowsRead() == 0) {
                records.notices().stream().limit(MAX_FILE_NOTICES - fileNotices).forEach(notices::add);
                fileNotices += notices.size();
            }
            RowBatch rows = records.rows();
            boolean endsFile = records.endsFile();
            int skipped = (int) Math.max(0, Math.min(rows.size(), input.rowsRead() - rowsSeen));
            long firstRow = rowsSeen + skipped;
            rowsSeen += rows.size();
            if (endsFile && lastFile) {
                notices.addAll(format.notices(names));
            }
            if (skipped < rows.size() || endsFile) {
                RowBatch unread = BatchView.of(rows, skipped, rows.size());
                FileBatch batch = new FileBatch(
                        input.file(),
                        firstRow,
                        unread,
                        endsFile,
                        records.end(),
                        records.leavesText(),
                        List.copyOf(notices));
                notices.clear();
                ready.put(new Outcome(batch, null), records.estimatedBytes());
            }
        }
    }
}
