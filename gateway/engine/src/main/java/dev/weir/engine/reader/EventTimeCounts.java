package dev.weir.engine.reader;

import dev.weir.engine.time.Watermarks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Counts a partition's rows by event time, in spans that are longer the older they are. Once the source has lost some
 * rows, a recount of the rest tells which windows they were in, whether they expired, were deleted or were compacted.
 */
final class EventTimeCounts {
    private static final int RECENT_SECONDS = 64;
    private static final int FEW_SPANS = 64;

    /** A span may be a third as long as it is old. */
    private static final int AGE_PER_LENGTH = 3;

    /** In seconds. Spans join only within one of these, so that they end where windows usually do. */
    private static final long[] UNITS = {1, 5, 10, 30, 60, 300, 900, 1800, 3600, 10_800, 21_600, 43_200, 86_400};

    /** The rows from the start of one second to the highest event time among them. No two spans share a second. */
    private static final class Span {
        long firstSecond;
        long highest;
        long rows;

        Span(long firstSecond, long highest, long rows) {
            this.firstSecond = firstSecond;
            this.highest = highest;
            this.rows = rows;
        }
    }

    private static final Comparator<Span> IN_TIME_ORDER = Comparator.comparingLong(span -> span.firstSecond);

    private final List<Span> spans = new ArrayList<>();
    private final boolean recounts;
    private final long after;

    // Rows are counted here first, by second, since a search of the spans for each would slow the reader.
    private final long[] recentSeconds = new long[RECENT_SECONDS];
    private final long[] recentHighest = new long[RECENT_SECONDS];
    private final long[] recentRows = new long[RECENT_SECONDS];

    private int mostSpans = 2 * FEW_SPANS;

    /**
     * @param saved what {@link #save} gave
     * @param after rows up to this event time are left out
     * @param recounts whether each row is taken off the saved counts, rather than added
     */
    EventTimeCounts(List<Long> saved, long after, boolean recounts) {
        this.after = after;
        this.recounts = recounts;
        long second = 0;
        for (int i = 0; i < saved.size(); i += 3) {
            second += saved.get(i);
            spans.add(new Span(second, second * 1000 + saved.get(i + 1), saved.get(i + 2)));
        }
    }

    void count(long time) {
        if (time <= after) {
            return;
        }
        long second = Math.floorDiv(time, 1000);
        int slot = (int) second & (RECENT_SECONDS - 1);
        if (recentSeconds[slot] != second || recentRows[slot] == 0) {
            settle(slot);
            recentSeconds[slot] = second;
            recentHighest[slot] = time;
        }
        recentHighest[slot] = Math.max(recentHighest[slot], time);
        recentRows[slot]++;
    }

    /** No row that was counted, and has not been recounted, had a later event time. NONE if there is no such row. */
    long highestTime() {
        return spans().stream()
                .filter(span -> span.rows() > 0)
                .mapToLong(ReadPosition.Span::last)
                .max()
                .orElse(Watermarks.NONE);
    }

    List<ReadPosition.Span> spans() {
        settleAll();
        return spans.stream()
                .map(span -> new ReadPosition.Span(span.firstSecond * 1000, span.highest, span.rows))
                .toList();
    }

    /** Three small numbers for each span, since this is written with every commit. */
    List<Long> save() {
        settleAll();
        if (spans.size() > FEW_SPANS) {
            joinOldSpans();
        }
        List<Long> saved = new LongArrayList();
        long second = 0;
        for (Span span : spans) {
            saved.addAll(List.of(span.firstSecond - second, span.highest - span.firstSecond * 1000, span.rows));
            second = span.firstSecond;
        }
        return saved;
    }

    private void settleAll() {
        for (int slot = 0; slot < RECENT_SECONDS; slot++) {
            settle(slot);
        }
    }

    private void settle(int slot) {
        long rows = recentRows[slot];
        if (rows == 0) {
            return;
        }
        recentRows[slot] = 0;
        long second = recentSeconds[slot];
        int next = firstSpanAfter(second);
        if (next > 0 && second <= Math.floorDiv(spans.get(next - 1).highest, 1000)) {
            Span span = spans.get(next - 1);
            span.rows += recounts ? -rows : rows;
            span.highest = recounts ? span.highest : Math.max(span.highest, recentHighest[slot]);
        } else if (!recounts) {
            spans.add(next, new Span(second, recentHighest[slot], rows));
            if (spans.size() > mostSpans) {
                joinOldSpans();
                mostSpans = spans.size() + 2 * FEW_SPANS;
            }
        }
    }

    private int firstSpanAfter(long second) {
        if (spans.isEmpty() || spans.get(spans.size() - 1).firstSecond <= second) {
            return spans.size();
        }
        int found = Collections.binarySearch(spans, new Span(second, 0, 0), IN_TIME_ORDER);
        return found >= 0 ? found + 1 : -found - 1;
    }

    private void joinOldSpans() {
        long now = Math.floorDiv(spans.get(spans.size() - 1).highest, 1000);
        int last = 0;
        for (Span span : spans.subList(1, spans.size())) {
            Span earlier = spans.get(last);
            long lastSecond = Math.floorDiv(span.highest, 1000);
            long unit = unitFor(now - lastSecond);
            if (Math.floorDiv(earlier.firstSecond, unit) == Math.floorDiv(lastSecond, unit)) {
                earlier.highest = span.highest;
                earlier.rows += span.rows;
            } else {
                spans.set(++last, span);
            }
        }
        spans.subList(last + 1, spans.size()).clear();
    }

    private static long unitFor(long ageSeconds) {
        long longest = ageSeconds / AGE_PER_LENGTH;
        int index = UNITS.length - 1;
        if (longest >= UNITS[index]) {
            return UNITS[index] * Long.highestOneBit(longest / UNITS[index]);
        }
        while (index > 0 && UNITS[index] > longest) {
            index--;
        }
        return UNITS[index];
    }
}
