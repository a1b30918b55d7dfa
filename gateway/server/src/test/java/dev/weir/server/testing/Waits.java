package dev.weir.server.testing;

import dev.weir.engine.postgres.SqlText;
import java.time.Duration;
import org.awaitility.Awaitility;

/** Waits for what other sessions do. */
public final class Waits {
    private Waits() {}

    /** Until some other session is, or no other is, running a statement that holds {@code text}. */
    public static void untilRunning(WeirClient weir, String text, boolean running) {
        String query =
                "SELECT count(*) > 0 AS found FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND state = 'active'"
                        + " AND strpos(query, " + SqlText.literal(text) + ") > 0";
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> weir.run(query).equals(running ? "found\nt\n" : "found\nf\n"));
    }
}
