package dev.weir.engine.reader;

import dev.weir.engine.time.Watermarks;
import dev.weir.engine.worker.Worker;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * One stream's place among those of its job, which are all read on one worker. It makes them behave as the partitions
 * of one stream do: one that has run ahead waits, and one that is idle goes along with the others' time.
 *
 * <p>Flink's own idle status won't do for that. An input that comes back behind the others holds time back again only
 * once it has overtaken them, which one with a longer delay never does. Nor will its watermark alignment, which goes
 * through the JobManager by a timer, whereas a flush must find an idle stream exactly where the others are.
 */
final class StreamAlignment implements AutoCloseable {
    /**
     * Where a stream stands, or the whole job.
     *
     * @param slowest the least watermark among the live partitions that have unread rows, or END
     */
    record Status(long slowest, long watermark, boolean idle) {}

    private final List<StreamAlignment> members;
    private final Runnable wake;
    private volatile Status status = new Status(Watermarks.END, Watermarks.NONE, false);
    private boolean complete;

    /**
     * @param members those that this one joins
     * @param wake called when another stream has changed in a way that may matter to this one
     */
    StreamAlignment(List<StreamAlignment> members, Runnable wake) {
        this.members = members;
        this.wake = wake;
        members.add(this);
    }

    static List<StreamAlignment> membersIn(Worker worker) {
        return worker.shareInJob("aligned streams", CopyOnWriteArrayList::new);
    }

    /** Says that all the job's streams have joined by now, so that their time can be relied on. */
    void allHaveJoined() {
        if (!complete) {
            complete = true;
            wake.run();
        }
    }

    /** Takes this stream's status and gives the job's. Streams that have ended have no say in its time. */
    Status exchange(Status own) {
        Status before = status;
        status = own;
        long slowest = Watermarks.END;
        long leastActive = Watermarks.END;
        long highestIdle = Watermarks.NONE;
        for (StreamAlignment member : members) {
            Status theirs = member.status;
            slowest = Math.min(slowest, theirs.slowest());
            if (theirs.idle()) {
                highestIdle = Math.max(highestIdle, theirs.watermark());
            } else {
                leastActive = Math.min(leastActive, theirs.watermark());
            }
            if (member != this && (own.slowest() > before.slowest() || (theirs.idle() && !own.equals(before)))) {
                member.wake.run();
            }
        }
        boolean idle = leastActive == Watermarks.END;
        long watermark = idle ? highestIdle : leastActive;
        return new Status(slowest, complete ? watermark : Watermarks.NONE, idle);
    }

    @Override
    public void close() {
        members.remove(this);
    }
}
