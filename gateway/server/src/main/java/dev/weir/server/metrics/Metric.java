package dev.weir.server.metrics;

import java.util.Locale;

/** What is exported for each job, and how it is computed from {@code weir.metrics}. A NULL is left out. */
enum Metric {
    JOB_RUNNING("(state = 'running')::int", "1 while the job runs."),
    JOB_FAILED("(state = 'failed')::int", "1 while the job is stopped by an error."),
    WATERMARK_TIMESTAMP_SECONDS("extract(epoch FROM watermark)", "The committed watermark."),
    WATERMARK_LAG_SECONDS(
            "CASE WHEN live THEN extract(epoch FROM now() - watermark) END",
            "How far the committed watermark is behind the clock."),
    ROWS_IN_TOTAL("rows_in", "Rows read."),
    ROWS_CORRECTED_TOTAL("rows_corrected", "Rows that changed a window after it had closed."),
    ROWS_TOO_LATE_TOTAL("rows_too_late", "Rows that a final window missed."),
    ROWS_REJECTED_TOTAL("rows_rejected", "Rows that could not be read, computed or stored."),
    ROWS_WRITTEN_TOTAL("rows_written", "Result rows written."),
    UNREAD("unread", "Rows, or files in a folder, known to be waiting."),
    IDLE_PARTITIONS("idle_partitions", "Partitions that no longer hold the watermark back."),
    STATE_BYTES("state_bytes", "The size of the job's state."),
    CHECKPOINT_AGE_SECONDS(
            "CASE WHEN live THEN extract(epoch FROM now() - committed_at) END",
            "Time since the last checkpoint was committed."),
    COMMIT_DURATION_SECONDS("commit_ms / 1000", "How long the last commit to PostgreSQL took.");

    private static final String COUNTER_SUFFIX = "_TOTAL";

    final String expression;
    final String help;

    Metric(String expression, String help) {
        this.expression = expression;
        this.help = help;
    }

    boolean isCounter() {
        return name().endsWith(COUNTER_SUFFIX);
    }

    /** Without a counter's suffix, which the writer adds. */
    String family() {
        return "weir_" + name().replace(COUNTER_SUFFIX, "").toLowerCase(Locale.ROOT);
    }
}
