package dev.weir.server.job.run;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.reader.FlushRequest;
import dev.weir.engine.reader.StreamRead.TimeKind;
import dev.weir.server.catalog.Store;
import dev.weir.server.cluster.Waiting;
import dev.weir.server.job.storage.JobInfo;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks a live job to catch up with its inputs, and waits until that is committed.
 *
 * <p>The server and the job keep in step by three numbers in PostgreSQL. Suppose that a stream has
 * 1,000 rows, of which the job has read 900, when a user calls {@code weir.flush}:
 *
 * <ol>
 *   <li>This raises {@code request}, say to 7, and notifies the job's readers.
 *   <li>They send on the last 100 rows, and then a report that they have served 7. Once the sink has that from every
 *       reader, it sets {@code reached} to 7: the results have arrived, but are not committed.
 *   <li>This sees {@code reached} and triggers a checkpoint, instead of waiting out the table's freshness. One that was
 *       triggered sooner could have come before some of the rows.
 *   <li>The sink commits the results and {@code served_request = 7} in one transaction, and the call returns.
 * </ol>
 *
 * <p>If the job restarts meanwhile, its new readers find request 7 still there and serve it again. {@code weir.advance}
 * is a flush whose request also carries a time, to which the readers move their watermarks before they report.
 */
public record Flusher(Store store, Supervisor supervisor) {
    private static final long LONGEST_PAUSE_MILLIS = 50;
    /** How long a flush waits for a passing fault to pass. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final Duration BRIEFLY = Duration.ofSeconds(20);

    private record Status(String state, @Nullable String error, long reached, long served) {}

    public void flush(long id, String name) {
        await(id, name, request(id, null), () -> false);
    }

    /**
     * Lets a job that is about to end commit what it has been given, unless it is in trouble or far behind.
     *
     * @return whether it has
     */
    public boolean flushBriefly(JobInfo job) {
        long deadline = System.nanoTime() + BRIEFLY.toNanos();
        BooleanSupplier givesUp = () -> System.nanoTime() > deadline
                || supervisor.find(job.id()).flatMap(LiveJob::fault).isPresent();
        if (!job.state().equals(JobInfo.RUNNING)) {
            return false;
        }
        long request = request(job.id(), null);
        await(job.id(), job.name().toString(), request, givesUp);
        return statusOf(job.id(), job.name().toString()).served() >= request;
    }

    /** @param millis an event time */
    public void advance(long id, String name, long millis) {
        await(id, name, request(id, millis), () -> false);
    }

    public void advance(JobInfo job, String time) {
        if (!job.live() || job.timeKind() == TimeKind.NONE) {
            throw new WeirException(ErrorCode.WRONG_STATE, job.name() + " has no live event time to advance.");
        }
        long millis = parse(job, time);
        flush(job.id(), job.name().toString());
        advance(job.id(), job.name().toString(), millis);
    }

    private long parse(JobInfo job, String time) {
        String zoneSql = SqlText.timeZone(job.definition().zone());
        return store.commit(transaction -> {
                    Sql.execute(transaction, "SET LOCAL TIME ZONE " + zoneSql);
                    return Sql.first(
                            transaction,
                            "SELECT floor(extract(epoch FROM t"
                                    + (job.timeKind() == TimeKind.INSTANT ? "" : "::timestamp")
                                    + ") * 1000)::bigint FROM (SELECT ?::timestamptz) given (t) WHERE isfinite(t)",
                            row -> row.getLong(1),
                            time);
                })
                .orElseThrow(() ->
                        new WeirException(ErrorCode.INVALID_VALUE, "Time can be advanced only to a finite time."));
    }

    private long request(long id, @Nullable Long advanceTo) {
        // By the clock, since a failover may undo a request that the job has served, whose number must not come again.
        return store.commit(transaction -> {
            Sql.execute(transaction, "NOTIFY " + FlushRequest.CHANNEL);
            return Sql.first(
                            transaction,
                            "UPDATE weir.job_signals SET request = greatest(request + 1, extract(epoch FROM now()) * 1000), advance_to = greatest(advance_to, ?::bigint) WHERE job_id = ? RETURNING request",
                            row -> row.getLong(1),
                            advanceTo,
                            id)
                    .orElse(Long.MAX_VALUE);
        });
    }

    private void await(long id, String name, long request, BooleanSupplier givesUp) {
        CompletableFuture<?> checkpoint = CompletableFuture.completedFuture(null);
        long healthyAt = System.nanoTime();
        long triggeredAt = 0;
        for (long pause = 2; ; pause = Math.min(pause + 1, LONGEST_PAUSE_MILLIS)) {
            Status status = statusOf(id, name);
            if (status.served() >= request || status.state().equals(JobInfo.FINISHED) || givesUp.getAsBoolean()) {
                return;
            }
            Optional<LiveJob> job = supervisor.find(id);
            Optional<WeirException> fault = job.flatMap(LiveJob::fault);
            if (!status.state().equals(JobInfo.RUNNING)) {
                throw fault.orElseGet(() -> notRunning(name, status));
            }
            long now = System.nanoTime();
            if (status.error() == null) {
                healthyAt = now;
            } else if (now - healthyAt > PATIENCE.toNanos() && fault.isPresent()) {
                throw fault.get();
            }
            // One checkpoint is enough, unless it was lost to a restart or began too early.
            if (job.isPresent()
                    && status.reached() >= request
                    && checkpoint.isDone()
                    && (triggeredAt == 0
                            || now - triggeredAt > Duration.ofMillis(250).toNanos())) {
                checkpoint = job.get().checkpoint();
                triggeredAt = now;
                pause = 1;
            }
            long millis = pause;
            Waiting.until(() -> Thread.sleep(millis));
        }
    }

    private Status statusOf(long id, String name) {
        return store.first(
                        "SELECT state, error, reached, served_request FROM weir.jobs LEFT JOIN weir.job_signals ON job_id = id WHERE id = ?",
                        row -> new Status(row.getString(1), row.getString(2), row.getLong(3), row.getLong(4)),
                        id)
                .orElseThrow(() ->
                        new WeirException(ErrorCode.WRONG_STATE, name + " was dropped or rebuilt during the flush."));
    }

    private static WeirException notRunning(String name, Status status) {
        String error = status.error();
        return new WeirException(
                        ErrorCode.WRONG_STATE,
                        error == null
                                ? name + " is " + status.state() + ", so it cannot be flushed."
                                : name + " has failed: " + error)
                .withHint("RESUME it first.");
    }
}
