package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.Accumulators;
import dev.weir.engine.state.HeapMeter;
import dev.weir.engine.time.WallClock;
import dev.weir.engine.time.Watermarks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongUnaryOperator;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** SESSION windows. A result is keyed by its start, so a session that is merged away, or starts earlier, is deleted. */
final class SessionWindows extends Windows {
    private final long gap;
    private final Timelines timelines;
    private final Accumulators accumulators;
    private final IntArrayList freeGroups = new IntArrayList();
    private final PriorityQueue<Session> toWrite =
            new PriorityQueue<>((left, right) -> Long.compare(left.queuedToWrite, right.queuedToWrite));
    private final PriorityQueue<Session> toRetire =
            new PriorityQueue<>((left, right) -> Long.compare(left.queuedToRetire, right.queuedToRetire));
    private final List<Session> awaitingFlush = new ArrayList<>();
    private final List<Session> awaitingClock = new ArrayList<>();
    private final ZoneId zone;
    private int groups;
    private long lastFinalEnd = Long.MIN_VALUE;

    SessionWindows(Context context, HeapMeter meter) {
        super(context, meter);
        gap = context.spec().shape().size();

        zone = context.spec().time().zone();
        timelines = new Timelines(gap, meter);
        accumulators = aggregates.newAccumulators(0, meter);
    }

    @Override
    public void add(Arrival arrival, long watermark) {
        horizon.moveTo(watermark);
        Timeline timeline = timelines.of(arrival.key, horizon.finalized);
        // A session is at least one gap long, so a row touches at most the one that it follows and the one it precedes.
        Session before = timeline.startingBy(arrival.start);
        if (before != null && before.end < arrival.start) {
            before = null;
        }
        if (arrival.start <= timeline.finalEnd || (before == null && arrival.end < horizon.finalized)) {
            results.tooLate(arrival, horizon.watermark);
            schedule();
            return;
        }
        Session after = timeline.startingBy(arrival.end);
        if (after != null && after.start <= arrival.start) {
            after = null;
        }
        long firstEnd = before != null ? before.end : after != null ? after.end : arrival.end;
        boolean replacesResult = (after != null && after.shown) || firstEnd < horizon.written;
        Session session = join(timeline, before, after, arrival);
        aggregates.add(accumulators, session.group, arrival.row, arrival.time);
        session.unwrittenRows++;
        if (firstEnd < horizon.closed) {
            results.corrected();
        }
        enqueue(session);
        if (replacesResult) {
            awaitFlush(session);
        } else if (session.unwrittenRows >= firing.earlyEveryRows() && firing.earlyEveryRows() > 0) {
            show(session);
        } else {
            awaitClock(session);
        }
    }

    private Session join(Timeline timeline, @Nullable Session before, @Nullable Session after, Arrival arrival) {
        if (after == null) {
            if (before == null) {
                return open(timeline, arrival.start, arrival.end);
            }
            before.end = Math.max(before.end, arrival.end);
            return before;
        }
        withdraw(after);
        timeline.remove(after);
        if (before == null) {
            after.start = arrival.start;
            timeline.add(after);
            return after;
        }
        // Merging the smaller into the larger keeps rows that arrive in reverse from taking quadratic time.
        if (accumulators.rows(after.group) > accumulators.rows(before.group)) {
            int larger = after.group;
            after.group = before.group;
            before.group = larger;
        }
        aggregates.merge(accumulators, before.group, accumulators, after.group);
        before.end = after.end;
        before.unwrittenRows += after.unwrittenRows;
        discard(after);
        return before;
    }

    private Session open(Timeline timeline, long start, long end) {
        int group = freeGroups.isEmpty() ? groups++ : freeGroups.popInt();
        accumulators.reserve(groups);
        Session session = new Session(timeline, start, end, group);
        timeline.add(session);
        meter.add(Session.BYTES);
        return session;
    }

    private void discard(Session session) {
        session.gone = true;
        accumulators.clear(session.group);
        freeGroups.add(session.group);
        meter.add(-Session.BYTES);
    }

    private void enqueue(Session session) {
        if (session.queuedToWrite != Session.NOT_QUEUED) {
            return;
        }
        if (session.end >= horizon.written) {
            queueToWrite(session);
        } else {
            queueToRetire(session);
        }
        schedule();
    }

    private void queueToWrite(Session session) {
        session.queuedToWrite = session.end;
        toWrite.add(session);
    }

    private void queueToRetire(Session session) {
        if (session.queuedToRetire == Session.NOT_QUEUED) {
            session.queuedToRetire = session.end;
            toRetire.add(session);
        }
    }

    private void awaitFlush(Session session) {
        if (!session.awaitsFlush) {
            session.awaitsFlush = true;
            awaitingFlush.add(session);
        }
    }

    private void awaitClock(Session session) {
        if (firing.earlyEveryMillis() > 0 && !session.awaitsClock) {
            session.awaitsClock = true;
            awaitingClock.add(session);
        }
    }

    private void show(Session session) {
        if (!session.gone && session.unwrittenRows > 0) {
            send(session.shown ? RowKind.UPDATE_AFTER : RowKind.INSERT, session);
            session.shown = true;
            session.unwrittenRows = 0;
        }
    }

    /** Brings the result up to date first, so that a filter further on treats the deletion as it did the result. */
    private void withdraw(Session session) {
        if (session.shown) {
            show(session);
            send(RowKind.DELETE, session);
            session.shown = false;
        }
    }

    private void send(RowKind kind, Session session) {
        timelines.keyOf(session.timeline, key);
        results.window(session.start, session.end);
        results.write(kind, key, accumulators, session.group);
    }

    @Override
    public void advance(long watermark) {
        horizon.moveTo(watermark);
        while (!toWrite.isEmpty() && toWrite.element().queuedToWrite < horizon.written) {
            Session session = toWrite.remove();
            session.queuedToWrite = Session.NOT_QUEUED;
            if (session.gone) {
                continue;
            }
            if (session.end >= horizon.written) {
                queueToWrite(session);
            } else if (session.end >= horizon.finalized) {
                show(session);
                queueToRetire(session);
            } else {
                retire(session);
            }
        }
        while (!toRetire.isEmpty() && toRetire.element().queuedToRetire < horizon.finalized) {
            Session session = toRetire.remove();
            session.queuedToRetire = Session.NOT_QUEUED;
            if (session.gone || session.queuedToWrite != Session.NOT_QUEUED) {
                continue;
            }
            if (session.end >= horizon.finalized) {
                queueToRetire(session);
            } else {
                retire(session);
            }
        }
        if (!hasSessions() && lastFinalEnd + gap < horizon.finalized) {
            timelines.sweep(horizon.finalized);
        }
        schedule();
    }

    private void retire(Session session) {
        show(session);
        Timeline timeline = session.timeline;
        timeline.remove(session);
        timeline.finalEnd = Math.max(timeline.finalEnd, session.end);
        lastFinalEnd = Math.max(lastFinalEnd, session.end);
        discard(session);
    }

    private boolean hasSessions() {
        return groups > freeGroups.size();
    }

    private void schedule() {
        due = toWrite.isEmpty() ? Watermarks.END : horizon.writesAt(toWrite.element().queuedToWrite + 1);
        if (!toRetire.isEmpty()) {
            due = Math.min(due, horizon.finalizesAt(toRetire.element().queuedToRetire + 1));
        }
        if (!hasSessions() && !isEmpty()) {
            long forgetAt = Math.max(lastFinalEnd + gap, horizon.finalized);
            due = Math.min(due, forgetAt == Watermarks.END ? forgetAt : horizon.finalizesAt(forgetAt + 1));
        }
    }

    @Override
    public void flush() {
        for (Session session : awaitingFlush) {
            session.awaitsFlush = false;
            show(session);
        }
        awaitingFlush.clear();
    }

    @Override
    public void fireEarly() {
        for (Session session : awaitingClock) {
            session.awaitsClock = false;
            show(session);
        }
        awaitingClock.clear();
    }

    @Override
    public boolean isEmpty() {
        return timelines.all().isEmpty();
    }

    @Override
    public long nextWrite() {
        while (!toWrite.isEmpty()
                && (toWrite.element().gone || toWrite.element().queuedToWrite != toWrite.element().end)) {
            Session session = toWrite.remove();
            if (!session.gone) {
                queueToWrite(session);
            }
        }
        return toWrite.isEmpty() ? Watermarks.END : horizon.writesAt(toWrite.element().end + 1);
    }

    @Override
    public void write(DataOutputView out) throws IOException {
        // The complement tells this from an image of format 1, whose times are on the wall clock.
        out.writeInt(~timelines.all().size());
        for (Timeline timeline : timelines.all()) {
            timelines.keyOf(timeline, key);
            key.write(out);
            out.writeLong(timeline.finalEnd);
            List<Session> sessions = timeline.sessions();
            out.writeInt(sessions.size());
            for (Session session : sessions) {
                out.writeLong(session.start);
                out.writeLong(session.end);
                out.writeLong(session.unwrittenRows);
                out.writeBoolean(session.shown);
                aggregates.write(accumulators, session.group, out);
            }
        }
    }

    @Override
    public void read(DataInputView in, long watermark) throws IOException {
        horizon.moveTo(watermark);
        int header = in.readInt();
        LongUnaryOperator instant = header < 0 ? LongUnaryOperator.identity() : new WallClock(zone)::lastInstantOf;
        for (int keys = header < 0 ? ~header : header; keys > 0; keys--) {
            key.read(in);
            Timeline timeline = timelines.of(key, horizon.finalized);
            long finalEnd = in.readLong();
            timeline.finalEnd = finalEnd == Watermarks.NONE ? finalEnd : instant.applyAsLong(finalEnd - gap) + gap;
            lastFinalEnd = Math.max(lastFinalEnd, timeline.finalEnd);
            for (int sessions = in.readInt(); sessions > 0; sessions--) {
                Session session = open(
                        timeline, instant.applyAsLong(in.readLong()), instant.applyAsLong(in.readLong() - gap) + gap);
                session.unwrittenRows = in.readLong();
                session.shown = in.readBoolean();
                aggregates.read(accumulators, session.group, in);
                enqueue(session);
                awaitClock(session);
            }
        }
        schedule();
    }
}
