package dev.weir.engine.signal;

import dev.weir.engine.JobContext;
import dev.weir.engine.time.Watermarks;

/** What users have asked of a running job. Reading it costs nothing: PostgreSQL pushes each change. */
public final class JobSignals implements AutoCloseable {
    /** The channel on which a change to a job's requests is announced. */
    public static final String CHANNEL = "weir_signals";

    /**
     * @param request the latest flush request, from 1. To serve it, send on every row that is in the input by now,
     *     move the watermark up to {@code advanceTo}, and then report progress.
     * @param advanceTo in milliseconds as Flink holds them, or {@code Watermarks.NONE}
     */
    public record Signal(long request, long advanceTo) {
        public static final Signal NONE = new Signal(0, Watermarks.NONE);
    }

    private final JobContext job;
    private final Runnable onChange;
    private volatile Signal latest = Signal.NONE;

    private JobSignals(JobContext job, Runnable onChange) {
        this.job = job;
        this.onChange = onChange;
    }

    /** @param onChange called on another thread after {@link #latest} has changed; it must not block */
    public static JobSignals watch(JobContext job, Runnable onChange) {
        JobSignals signals = new JobSignals(job, onChange);
        if (job.jobId() != JobContext.NO_JOB) {
            SignalListener.add(job.postgres(), signals);
        }
        return signals;
    }

    public Signal latest() {
        return latest;
    }

    long jobId() {
        return job.jobId();
    }

    void update(Signal signal) {
        if (!signal.equals(latest)) {
            latest = signal;
            onChange.run();
        }
    }

    @Override
    public void close() {
        SignalListener.remove(job.postgres(), this);
    }
}
