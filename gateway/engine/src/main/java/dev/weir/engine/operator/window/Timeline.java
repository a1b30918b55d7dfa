package dev.weir.engine.operator.window;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One key's sessions that are not final, in order. Most keys have one, which takes no tree. */
final class Timeline {
    static final int BYTES = 40;

    /** The key's number in its table. */
    int key;

    /** The end of the key's last final session. */
    long finalEnd = Long.MIN_VALUE;

    private @Nullable Session latest;
    private @Nullable NavigableMap<Long, Session> earlier;

    Timeline(int key) {
        this.key = key;
    }

    boolean isEmpty() {
        return latest == null;
    }

    /** The last session that starts at or before a time. */
    @Nullable
    Session startingBy(long time) {
        if (latest == null || latest.start <= time) {
            return latest;
        }
        Map.Entry<Long, Session> entry = earlier == null ? null : earlier.floorEntry(time);
        return entry == null ? null : entry.getValue();
    }

    void add(Session session) {
        if (latest == null) {
            latest = session;
            return;
        }
        if (earlier == null) {
            earlier = new TreeMap<>();
        }
        if (session.start > latest.start) {
            earlier.put(latest.start, latest);
            latest = session;
        } else {
            earlier.put(session.start, session);
        }
    }

    void remove(Session session) {
        if (earlier == null) {
            latest = null;
            return;
        }
        if (earlier.remove(session.start) == null) {
            latest = earlier.pollLastEntry().getValue();
        }
        if (earlier.isEmpty()) {
            earlier = null;
        }
    }

    List<Session> sessions() {
        List<Session> all = earlier == null ? new ArrayList<>(1) : new ArrayList<>(earlier.values());
        if (latest != null) {
            all.add(latest);
        }
        return all;
    }
}
