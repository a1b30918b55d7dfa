package dev.weir.engine.source;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.file.FileBatch;
import dev.weir.engine.file.FileBatches;
import dev.weir.engine.file.FilePosition;
import dev.weir.engine.signal.JobSignals.Signal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows a folder: reads each new file, and whatever is added to the end of one that it has read. */
final class FolderFeed implements Feed {
    private static final long RETRY_MILLIS = 1000;

    /** A folder can look empty for a while, as when it is not mounted, and its files must not be read twice. */
    private static final long FORGET_AFTER = Duration.ofDays(1).toMillis();

    private final FeedContext context;
    private final StreamOptions options;
    private final Inbox.Lane lane;
    private final Map<String, Long> missingSince = new HashMap<>();
    private long filesLeft;

    FolderFeed(FeedContext context) {
        this.context = context;
        options = new StreamOptions(context.options());
        lane = context.inbox().lane(ONLY_PARTITION);
    }

    @Override
    public void run() throws IOException, InterruptedException {
        Map<String, String> stopAt = context.stopAt();
        if (stopAt != null) {
            readAgain(new FolderLog(stopAt.get(ONLY_PARTITION)));
            return;
        }
        FolderLog log = new FolderLog(context.resumeFrom().get(ONLY_PARTITION));
        if (context.follows()) {
            follow(log);
        } else {
            readPass(log, FileOptions.list(options), false);
        }
    }

    private void follow(FolderLog log) throws IOException, InterruptedException {
        long interval = options.millis(FileOptions.MONITOR_INTERVAL).orElseThrow();
        Signal served = Signal.NONE;
        long nextListing = 0;
        lane.put(new Delivery.Moved(log.position()));
        while (true) {
            Signal signal = context.signals().get();
            boolean asked = !signal.equals(served);
            long now = System.currentTimeMillis();
            if (asked || now >= nextListing) {
                List<Path> files = list();
                if (files == null) {
                    Thread.sleep(RETRY_MILLIS);
                    continue;
                }
                boolean whole = readPass(log, files, !asked);
                nextListing = now + (whole ? interval : Math.min(interval, GrowingFile.PATIENCE_MILLIS));
                if (whole) {
                    lane.caughtUp(now);
                }
                if (asked) {
                    served = signal;
                    lane.put(new Delivery.Served(signal));
                }
            }
            context.inbox().rest(nextListing - System.currentTimeMillis());
        }
    }

    /** Null while the folder is missing. */
    private @Nullable List<Path> list() {
        try {
            List<Path> files = FileOptions.list(options);
            context.inbox().reportTrouble("");
            return files;
        } catch (WeirException e) {
            if (e.code() != ErrorCode.UNDEFINED_FILE) {
                throw e;
            }
            context.inbox().reportTrouble(e.getMessage());
            return null;
        }
    }

    /** Tells whether every file has been read to its end. */
    private boolean readPass(FolderLog log, List<Path> files, boolean patient)
            throws IOException, InterruptedException {
        forgetRemoved(log, files);
        List<FileMark> unread = unread(log, files);
        filesLeft = unread.size();
        lane.behindBy(filesLeft);
        int from = 0;
        for (int i = 1; i <= unread.size(); i++) {
            // Files are read together, and only the first of them can start in the middle.
            if (i == unread.size() || unread.get(i).rows() > 0) {
                readTogether(log, unread.subList(from, i), patient);
                from = i;
            }
        }
        return unread.stream()
                .allMatch(
                        mark -> Objects.requireNonNull(log.markOf(mark.file())).done());
    }

    /** Where to start in each file that has something new. */
    private static List<FileMark> unread(FolderLog log, List<Path> files) throws IOException {
        List<FileMark> unread = new ArrayList<>();
        for (Path file : files) {
            try {
                BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
                long modified = now.lastModifiedTime().toMillis();
                FileMark known = log.markOf(file.toString());
                if (known != null && known.done() && known.size() == now.size() && known.modified() == modified) {
                    continue;
                }
                FileMark same = known != null && known.isIntact() ? known : null;
                unread.add(new FileMark(
                        file.toString(),
                        same == null ? log.nextOrdinal() : same.ordinal(),
                        now.size(),
                        modified,
                        FileMark.headOf(file, now.size()),
                        same == null ? 0 : same.rows(),
                        false));
            } catch (NoSuchFileException e) {
                // It was renamed since it was listed, and will be found under its new name.
            }
        }
        return unread;
    }

    private void readTogether(FolderLog log, List<FileMark> starts, boolean patient) throws InterruptedException {
        Map<FileMark, GrowingFile> open = new HashMap<>();
        Function<FileMark, GrowingFile> opener = mark -> new GrowingFile(context, lane, log, mark, patient);
        read(
                starts,
                new FilePosition(starts.get(0).file(), starts.get(0).rows()),
                (mark, batch) -> {
                    open.computeIfAbsent(mark, opener).accept(batch);
                    if (batch.endsFile()) {
                        lane.behindBy(--filesLeft);
                    }
                },
                (mark, fault) -> {
                    open.computeIfAbsent(mark, opener).fail(fault);
                    lane.behindBy(--filesLeft);
                });
    }

    private void readAgain(FolderLog log) throws IOException, InterruptedException {
        List<FileMark> intact = new ArrayList<>();
        long lost = log.forgottenThrough();
        for (FileMark mark : log.marks()) {
            if (mark.rows() > 0 && mark.isIntact()) {
                intact.add(mark);
            } else if (mark.rows() > 0) {
                lost = Math.max(lost, mark.ordinal());
            }
        }
        if (lost > 0) {
            lane.put(new Delivery.Lost(lost));
        }
        read(
                intact,
                FilePosition.START,
                (mark, batch) -> {
                    long wanted = Math.max(0, mark.rows() - batch.firstRow());
                    int size = (int) Math.min(batch.rows().size(), wanted);
                    FileRows.deliver(context, lane, batch, size, () -> "", mark.ordinal());
                },
                // The job has set the rest of this file aside already.
                (mark, fault) -> {});
    }

    private interface Step<T> {
        void take(FileMark mark, T outcome) throws InterruptedException;
    }

    private void read(List<FileMark> files, FilePosition from, Step<FileBatch> onBatch, Step<WeirException> onFault)
            throws InterruptedException {
        Map<Path, FileMark> byPath = new HashMap<>();
        files.forEach(mark -> byPath.put(Path.of(mark.file()), mark));
        List<Path> paths = files.stream().map(mark -> Path.of(mark.file())).toList();
        try (FileBatches batches = new FileBatches(new FolderColumns(context.read()).fileFormat(), paths, from)) {
            while (true) {
                FileBatch batch;
                try {
                    batch = batches.take();
                } catch (WeirException e) {
                    if (e.code().fault() != ErrorCode.Fault.USER
                            || Thread.currentThread().isInterrupted()) {
                        throw e;
                    }
                    onFault.take(Objects.requireNonNull(byPath.get(batches.failedFile())), e);
                    continue;
                }
                if (batch == null) {
                    return;
                }
                onBatch.take(Objects.requireNonNull(byPath.get(batch.file())), batch);
            }
        }
    }

    private void forgetRemoved(FolderLog log, List<Path> files) {
        Set<String> present = new HashSet<>();
        files.forEach(file -> present.add(file.toString()));
        missingSince.keySet().removeIf(present::contains);
        long now = System.currentTimeMillis();
        List<FileMark> gone = log.marks().stream()
                .filter(mark -> !present.contains(mark.file()))
                .filter(mark -> missingSince.computeIfAbsent(mark.file(), file -> now) + FORGET_AFTER < now)
                .toList();
        if (!gone.isEmpty()) {
            log.forget(gone);
            gone.forEach(mark -> missingSince.remove(mark.file()));
        }
    }
}
