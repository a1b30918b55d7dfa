package dev.weir.server.session;

import dev.weir.engine.reader.Extent;
import dev.weir.planner.JobRequest.Purpose;
import dev.weir.planner.statement.Statement.Query;
import dev.weir.server.access.NeededGrants;
import dev.weir.server.access.Secrets;
import dev.weir.server.cluster.ClusterJob;
import dev.weir.server.cluster.JobFailures;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.CloseableIterator;

/** Streams a query's changes to a REST client, as stock Flink does. Closing the rows ends the job. */
final class LiveQueries {
    /** Brings one job's rows to the gateway. */
    interface Collector {
        void attach(DataStream<RowData> rows);

        CloseableIterator<RowData> rowsOf(ClusterJob job);

        /** Called once the job has ended, or has failed to start. */
        void release();
    }

    private final StatementScope scope;

    LiveQueries(StatementScope scope) {
        this.scope = scope;
    }

    Answer start(Query query) {
        Collector collector = scope.services().embedded() ? new Handover() : new RemoteCollector();
        try {
            StreamGraph graph = scope.plan(query.operation(), Purpose.STOCK_SINK, new Extent.AsDeclared(), Map.of())
                    .build((rows, ledger) -> {
                        collector.attach(Objects.requireNonNull(rows));
                        ledger.sinkTo(new DiscardingSink<>());
                    });
            graph.setJobName("SELECT by " + scope.role().name());
            ClusterJob job = scope.services().cluster().submit(graph, scope.jars());
            job.end().whenComplete((result, failure) -> collector.release());
            return new Answer.Stream(
                    query.operation().getResolvedSchema(),
                    guarded(collector.rowsOf(job), job, scope.secrets(), scope.grants()),
                    job.client());
        } catch (RuntimeException e) {
            collector.release();
            throw e;
        }
    }

    static TypeSerializer<RowData> serializerOf(DataStream<RowData> rows) {
        return rows.getType().createSerializer(rows.getExecutionConfig().getSerializerConfig());
    }

    /** Gives rows only while their grants last, and errors only in Weir's words. */
    private static CloseableIterator<RowData> guarded(
            CloseableIterator<RowData> rows, ClusterJob job, Secrets secrets, NeededGrants grants) {
        return new CloseableIterator<>() {
            private long checkedAt = System.nanoTime();

            @Override
            public boolean hasNext() {
                try {
                    boolean more = rows.hasNext();
                    if (more && System.nanoTime() - checkedAt > NeededGrants.CHECK_INTERVAL.toNanos()) {
                        checkedAt = System.nanoTime();
                        grants.revoked().ifPresent(denial -> {
                            job.client().cancel();
                            throw denial;
                        });
                    }
                    return more;
                } catch (RuntimeException e) {
                    throw secrets.hide(JobFailures.explain(e));
                }
            }

            @Override
            public RowData next() {
                return rows.next();
            }

            @Override
            public void close() throws Exception {
                rows.close();
            }
        };
    }
}
