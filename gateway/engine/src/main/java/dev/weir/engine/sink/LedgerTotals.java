package dev.weir.engine.sink;

import dev.weir.engine.format.StorableText;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.ledger.LedgerEntry.Corrections;
import dev.weir.engine.ledger.LedgerEntry.LateRow;
import dev.weir.engine.ledger.LedgerEntry.Notice;
import dev.weir.engine.ledger.LedgerEntry.RejectedRow;
import dev.weir.engine.ledger.LedgerEntry.RowsRead;
import dev.weir.engine.ledger.LedgerEntry.SourceProgress;
import dev.weir.engine.ledger.LedgerEntry.WindowProgress;
import dev.weir.engine.ledger.RowTrace;
import dev.weir.engine.time.Watermarks;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Takes in ledger entries: rows go into a batch, and the rest is summed up as {@link Progress}. */
final class LedgerTotals {
    private static final int MAX_NOTICES = 50;
    /** Two reports of one row are no further apart than the rows that fit into the job's network buffers. */
    private static final int REMEMBERED_ORIGINS = 500_000;

    private final LedgerStore store;
    private final Map<String, SourceProgress> sources = new TreeMap<>();

    /** The readers that the checkpoint knew, and that have not reported since. */
    private final Set<String> unheard = new HashSet<>();

    private final Map<String, WindowProgress> windows = new TreeMap<>();
    private final Map<Progress.Behind, Long> disorder = new HashMap<>();
    private final Set<String> notices = new LinkedHashSet<>();
    private final LongLinkedOpenHashSet origins = new LongLinkedOpenHashSet();

    private long watermark;
    private long read;
    private long corrected;
    private long tooLate;
    private long rejected;
    private long written;

    /** Windows report afresh, since a new parallelism renames them; a source that has ended never reports again. */
    LedgerTotals(LedgerStore store, Progress restored) {
        this.store = store;
        watermark = restored.watermark();
        restored.sources().forEach(source -> sources.put(source.reader(), source));
        unheard.addAll(sources.keySet());
        notices.addAll(restored.notices());
    }

    void enter(LedgerEntry entry, Batch batch) throws IOException {
        if (entry instanceof LateRow late) {
            if (isFirstReport(late)) {
                tooLate++;
                store.spool(late, batch.lateRows());
            }
        } else if (entry instanceof RejectedRow bad) {
            rejected++;
            store.spool(bad, batch.rejectedRows());
        } else if (entry instanceof RowsRead more) {
            read += more.rows();
            more.disorder()
                    .forEach((behind, rows) ->
                            disorder.merge(new Progress.Behind(more.source(), behind), rows, Long::sum));
        } else if (entry instanceof Corrections more) {
            corrected += more.rows();
        } else if (entry instanceof SourceProgress source) {
            forgetFormerName(source);
            sources.put(source.reader(), source);
        } else if (entry instanceof WindowProgress window) {
            windows.put(window.operator(), window);
        } else if (entry instanceof Notice notice && notices.size() < MAX_NOTICES) {
            notices.add(StorableText.of(notice.text()));
        }
    }

    /** An upgrade may rename a reader, whose last report under its former name would then hold every flush back. */
    private void forgetFormerName(SourceProgress report) {
        if (!unheard.remove(report.reader()) && !sources.containsKey(report.reader())) {
            sources.values().stream()
                    .filter(former ->
                            unheard.contains(former.reader()) && former.source().equals(report.source()))
                    .min(Comparator.comparingLong(SourceProgress::watermark))
                    .ifPresent(former -> sources.remove(former.reader()));
        }
    }

    void countWritten(int rows) {
        written += rows;
    }

    /**
     * Sums up, and starts counting again.
     *
     * @param arrived the watermark that has come through the job to the sink
     */
    Progress takeProgress(long arrived) {
        // A lone source knows the job's time after every row, whereas only some of its watermarks are sent through.
        watermark = Math.max(
                watermark,
                sources.size() == 1 ? sources.values().iterator().next().watermark() : arrived);
        Progress progress = progress();
        read = 0;
        corrected = 0;
        tooLate = 0;
        rejected = 0;
        written = 0;
        disorder.clear();
        return progress;
    }

    /** Sums up a job whose input has ended. */
    Progress finalProgress() {
        watermark = Watermarks.END;
        return progress();
    }

    Progress progress() {
        return new Progress(
                new Progress.Counts(read, corrected, tooLate, rejected, written, Map.copyOf(disorder)),
                watermark,
                List.copyOf(sources.values()),
                List.copyOf(windows.values()),
                List.copyOf(notices));
    }

    private boolean isFirstReport(LateRow late) {
        if (origins.size() > REMEMBERED_ORIGINS) {
            origins.removeFirstLong();
        }
        return late.origin() == RowTrace.NO_ORIGIN || origins.add(late.origin());
    }
}
