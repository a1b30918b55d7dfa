package dev.weir.server.endpoint.console;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.apache.commons.lang3.RandomStringUtils;

/** Who is signed in, by token. Each session holds connections to PostgreSQL, so their number and life are bounded. */
final class ConsoleSessions {
    static final int MAX_SESSIONS = 64;
    static final int MAX_PER_ROLE = 16;

    /** 256 bits. */
    private static final int TOKEN_LENGTH = 43;

    private static final Duration IDLE_LIMIT = Duration.ofHours(1);
    private static final Duration AGE_LIMIT = Duration.ofHours(12);

    private record Entry(String token, String role, ConsoleSession session, long openedAt, AtomicLong usedAt) {}

    private final LongSupplier nanos;
    private final Map<String, Entry> entries = new HashMap<>();

    ConsoleSessions(LongSupplier nanos) {
        this.nanos = nanos;
    }

    /** A role at its limit loses the session that it has left alone longest, which is mostly a closed tab. */
    String add(String role, ConsoleSession session) {
        String token = RandomStringUtils.secure().nextAlphanumeric(TOKEN_LENGTH);
        long now = nanos.getAsLong();
        List<ConsoleSession> displaced = displace(new Entry(token, role, session, now, new AtomicLong(now)));
        displaced.forEach(ConsoleSession::close);
        if (displaced.contains(session)) {
            throw new WeirException(
                            ErrorCode.TOO_MANY_CONNECTIONS, "The console already has " + MAX_SESSIONS + " sessions.")
                    .withHint("Try again when someone has signed out, or use psql.");
        }
        return token;
    }

    /** Returns the sessions for which there is no room, which may be the new one. */
    private synchronized List<ConsoleSession> displace(Entry newcomer) {
        List<Entry> own = entries.values().stream()
                .filter(entry -> entry.role.equals(newcomer.role))
                .sorted(Comparator.comparing((Entry entry) -> entry.session.isBusy())
                        .thenComparing(entry -> entry.usedAt.get()))
                .toList();
        boolean full = entries.size() >= MAX_SESSIONS || own.size() >= MAX_PER_ROLE;
        if (full && own.isEmpty()) {
            return List.of(newcomer.session);
        }
        entries.put(newcomer.token, newcomer);
        return full ? remove(own.get(0)::equals) : List.of();
    }

    synchronized ConsoleSession find(String token) {
        Entry entry = entries.get(token);
        if (entry == null || hasExpired(entry)) {
            throw new WeirException(ErrorCode.NOT_AUTHENTICATED, "The session has ended. Sign in again.");
        }
        entry.usedAt.set(nanos.getAsLong());
        return entry.session;
    }

    void end(String token) {
        remove(entry -> entry.token.equals(token)).forEach(ConsoleSession::close);
    }

    void endExpired() {
        remove(this::hasExpired).forEach(ConsoleSession::close);
    }

    void endAll() {
        remove(entry -> true).forEach(ConsoleSession::close);
    }

    private boolean hasExpired(Entry entry) {
        long now = nanos.getAsLong();
        if (entry.session.isBusy()) {
            entry.usedAt.set(now);
            return false;
        }
        return now - entry.usedAt.get() > IDLE_LIMIT.toNanos() || now - entry.openedAt > AGE_LIMIT.toNanos();
    }

    /** The caller closes them, since that may wait for the network. */
    private synchronized List<ConsoleSession> remove(Predicate<Entry> which) {
        List<ConsoleSession> removed = new ArrayList<>();
        entries.values().removeIf(entry -> which.test(entry) && removed.add(entry.session));
        return removed;
    }
}
