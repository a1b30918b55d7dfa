package dev.weir.engine.connector.file;

import dev.weir.engine.format.RowBatch;
import dev.weir.engine.reader.Fetched;
import dev.weir.engine.reader.PartitionQueue;
import dev.weir.engine.reader.ReadPosition;
import dev.weir.engine.reader.ReaderRig;
import dev.weir.engine.reader.StateText;
import dev.weir.engine.reader.StreamRead;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Follows a folder of numbers, one listing at a time, with the test as its clock. */
final class FolderRig implements AutoCloseable {
    /** Where a checkpoint could have fallen. */
    private record Stop(int rows, Supplier<String> position) {}

    final List<Long> rows = new ArrayList<>();
    final List<String> rejected = new ArrayList<>();

    /** The rows during which time had to wait. */
    final List<Long> heldTime = new ArrayList<>();

    long clockAhead;

    private final StreamRead read;
    private final PartitionQueue queue = ReaderRig.newQueue();
    private final ExecutorService fetcher = Executors.newSingleThreadExecutor();
    private final List<Stop> stops = new ArrayList<>();
    private FolderReader reader;

    FolderRig(Path path, String format, String... moreOptions) {
        Map<String, String> options = new HashMap<>(Map.of("path", path.toString(), "format", format));
        for (int i = 0; i < moreOptions.length; i += 2) {
            options.put(moreOptions[i], moreOptions[i + 1]);
        }
        read = ReaderRig.readOf(new FileConnector(), options, 0, 0);
        reader = new FolderReader(read, queue, FolderLog.Position.START);
    }

    List<Long> flush() throws Exception {
        return list(true);
    }

    List<Long> list(boolean everyFile) throws Exception {
        drain(() -> reader.readNew(System.currentTimeMillis() + clockAhead, everyFile));
        return rows;
    }

    /** Goes back to one of the positions since the last restart. */
    void restart(Random random) {
        if (!stops.isEmpty()) {
            restartFrom(stops.get(Math.max(0, stops.size() - 1 - random.nextInt(4))));
        }
    }

    void restartFromLast() {
        restartFrom(stops.get(stops.size() - 1));
    }

    /** Starts as the job of a rebuild does, in place of the rig's own or another's. */
    void replace(FolderRig old) {
        FolderLog.Position last =
                old.stops.isEmpty() ? FolderLog.Position.START : positionAt(old.stops.get(old.stops.size() - 1));
        String start = StateText.write(FolderSurvey.rewind(last, FileOptions.scopeOf(read.stream())));
        restartFrom(new Stop(0, () -> start));
    }

    /** Starts after so many rows of each file, if it can. */
    boolean inherit(Map<Path, Long> rowsSent) throws Exception {
        Optional<ReadPosition> position = InheritedFiles.position(read, new TreeMap<>(rowsSent));
        position.ifPresent(bookmark -> restartFrom(new Stop(0, bookmark::at)));
        return position.isPresent();
    }

    private void restartFrom(Stop stop) {
        rows.subList(stop.rows(), rows.size()).clear();
        stops.clear();
        stops.add(stop);
        reader.close();
        reader = new FolderReader(read, queue, positionAt(stop));
    }

    /** What a {@code REFRESH} would read. */
    List<Long> readAgain() throws Exception {
        FolderReader again = new FolderReader(read, queue, positionAt(stops.get(stops.size() - 1)));
        rows.clear();
        drain(() -> {
            again.readAgain();
            return null;
        });
        return rows;
    }

    private static FolderLog.Position positionAt(Stop stop) {
        return StateText.read(stop.position().get(), FolderLog.Position.class);
    }

    private void drain(Callable<?> work) throws Exception {
        Future<?> done = fetcher.submit(work);
        for (boolean more = true; more; ) {
            more = !done.isDone();
            for (Fetched next; (next = ReaderRig.poll(queue)) != null; ) {
                take(next);
            }
            LockSupport.parkNanos(100_000);
        }
        done.get();
    }

    private void take(Fetched item) {
        if (item instanceof Fetched.Rows delivered) {
            RowBatch batch = delivered.batch();
            for (int i = 0; i < batch.size(); i++) {
                if (batch.problem(i) == null) {
                    rows.add(batch.row(i).getLong(0));
                    if (delivered.backlog()) {
                        heldTime.add(batch.row(i).getLong(0));
                    }
                } else {
                    rejected.add(batch.raw(i) + ": " + batch.problem(i));
                }
            }
            stops.add(new Stop(rows.size(), delivered.position()));
        } else if (item instanceof Fetched.Moved moved) {
            stops.add(new Stop(rows.size(), moved.position()));
        } else if (item instanceof Fetched.Unreadable unreadable) {
            rejected.add(unreadable.raw() + ": " + unreadable.reason());
        }
    }

    @Override
    public void close() {
        fetcher.shutdownNow();
        reader.close();
    }
}
