package dev.weir.server.metrics;

import dev.weir.engine.postgres.Sql;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures of the jobs that a role may see, in Prometheus's text format. */
public final class JobMetrics {
    public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private static final String QUERY = Stream.of(Metric.values())
            .map(metric -> "(" + metric.expression + ")::float8")
            .collect(Collectors.joining(", ", "SELECT name, ARRAY[", "] FROM weir.metrics"));

    /** @param values in the order of {@link Metric} */
    private record Job(Labels labels, List<@Nullable Double> values) {}

    private JobMetrics() {}

    public static byte[] scrape(Connection asRole) throws SQLException, IOException {
        List<Job> jobs = Sql.list(
                asRole,
                QUERY,
                row -> new Job(Labels.of("name", row.getString(1)), Arrays.asList((Double[])
                        row.getArray(2).getArray())));
        List<MetricSnapshot> snapshots =
                Stream.of(Metric.values()).map(metric -> snapshot(metric, jobs)).toList();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(snapshots));
        return text.toByteArray();
    }

    private static MetricSnapshot snapshot(Metric metric, List<Job> jobs) {
        CounterSnapshot.Builder counter =
                CounterSnapshot.builder().name(metric.family()).help(metric.help);
        GaugeSnapshot.Builder gauge =
                GaugeSnapshot.builder().name(metric.family()).help(metric.help);
        for (Job job : jobs) {
            Double value = job.values().get(metric.ordinal());
            if (value != null && metric.isCounter()) {
                counter.dataPoint(new CounterDataPointSnapshot(value, job.labels(), null, 0));
            } else if (value != null) {
                gauge.dataPoint(new GaugeDataPointSnapshot(value, job.labels(), null));
            }
        }
        return metric.isCounter() ? counter.build() : gauge.build();
    }
}
