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

/** Follows a folder: reads each new file, and whatever is added to the end of one that it has read. */
final class FolderFeed implements Feed {
    /** A file that was written more recently than this may be only half there. */
    private static final long SETTLE_MILLIS = 250;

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
            readNew(log, unread(log, FileOptions.list(options)));
        }
    }

    private void follow(FolderLog log) throws IOException, InterruptedException {
        long interval = options.millis(FileOptions.MONITOR_INTERVAL).orElseThrow();
        Signal served = Signal.NONE;
        long listedAt = 0;
        lane.put(new Delivery.Moved(log.position()));
        while (true) {
            Signal signal = context.signals().get();
            long now = System.currentTimeMillis();
            if (!signal.equals(served) || now >= listedAt + interval) {
                listedAt = now;
                if (readOnePass(log)) {
                    lane.caughtUp(now);
                    if (!signal.equals(served)) {
                        served = signal;
                        lane.put(new Delivery.Served(signal));
                    }
                } else {
                    listedAt = 0;
                    Thread.sleep(SETTLE_MILLIS);
                    continue;
                }
            }
            context.inbox().rest(listedAt + interval - System.currentTimeMillis());
        }
    }

    /** Tells whether everything that was in the folder has been read. */
    private boolean readOnePass(FolderLog log) throws IOException, InterruptedException {
        List<Path> files;
        try {
            files = FileOptions.list(options);
        } catch (WeirException e) {
            if (e.code() != ErrorCode.UNDEFINED_FILE) {
                throw e;
            }
            context.inbox().reportTrouble(e.getMessage());
            return false;
        }
        context.inbox().reportTrouble("");
        forgetRemoved(log, files);
        List<FileMark> unread = unread(log, files);
        lane.behindBy(unread.size());
        long now = System.currentTimeMillis();
        if (unread.stream().anyMatch(mark -> Math.abs(now - mark.modified()) < SETTLE_MILLIS)) {
            Thread.sleep(SETTLE_MILLIS);
        }
        // The files after one that is still being written wait for it, so that name order holds.
        List<FileMark> settled =
                unread.stream().takeWhile(FolderFeed::isUnchanged).toList();
        filesLeft = unread.size() - settled.size();
        readNew(log, settled);
        return settled.size() == unread.size();
    }

    private static boolean isUnchanged(FileMark mark) {
        return Path.of(mark.file()).toFile().length() == mark.size();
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

    private void readNew(FolderLog log, List<FileMark> starts) throws InterruptedException {
        filesLeft += starts.size();
        int from = 0;
        for (int i = 1; i <= starts.size(); i++) {
            // Files are read together, and only the first of them can start in the middle.
            if (i == starts.size() || starts.get(i).rows() > 0) {
                readTogether(log, starts.subList(from, i));
                from = i;
            }
        }
    }

    private void readTogether(FolderLog log, List<FileMark> starts) throws InterruptedException {
        FilePosition from = new FilePosition(starts.get(0).file(), starts.get(0).rows());
        read(
                starts,
                from,
                (mark, batch) -> {
                    log.record(mark.at(Math.max(mark.rows(), batch.after().rows()), batch.endsFile()));
                    FileRows.deliver(context, lane, batch, batch.rows().size(), log.position(), mark.ordinal());
                    if (batch.endsFile()) {
                        lane.behindBy(--filesLeft);
                    }
                },
                (mark, fault) -> {
                    FileMark reached = log.markOf(mark.file());
                    boolean begun = reached != null && reached.ordinal() == mark.ordinal();
                    log.record(mark.at(begun ? Objects.requireNonNull(reached).rows() : 0, true));
                    lane.put(new Delivery.Unreadable(mark.file(), fault.getMessage(), log.position()));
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
        try (FileBatches batches = new FileBatches(context.format(), paths, from)) {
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
