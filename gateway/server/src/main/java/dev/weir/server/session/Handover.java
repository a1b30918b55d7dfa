package dev.weir.server.session;

import dev.weir.server.cluster.ClusterJob;
import dev.weir.server.cluster.JobFailures;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/**
 * Passes an embedded job's rows on in memory. Flink's own collecting sink would serve them on a port, to any local user.
 */
final class Handover implements LiveQueries.Collector {
    private static final Map<UUID, BlockingQueue<RowData>> QUEUES = new ConcurrentHashMap<>();
    private static final int CAPACITY = 1000;
    private static final long CHECK_END_MILLIS = 100;

    private final UUID id = UUID.randomUUID();
    private final BlockingQueue<RowData> queue = new ArrayBlockingQueue<>(CAPACITY);

    @Override
    public void attach(DataStream<RowData> rows) {
        rows.sinkTo(new Giving(id, LiveQueries.serializerOf(rows))).name("Hand over");
        QUEUES.put(id, queue);
    }

    @Override
    public CloseableIterator<RowData> rowsOf(ClusterJob job) {
        return new CloseableIterator<>() {
            private @Nullable RowData next;

            @Override
            public boolean hasNext() {
                try {
                    while (next == null) {
                        boolean ended = job.end().isDone();
                        next = queue.poll(ended ? 0 : CHECK_END_MILLIS, TimeUnit.MILLISECONDS);
                        if (next == null && ended) {
                            JobFailures.of(job.end().join()).ifPresent(failure -> {
                                throw failure;
                            });
                            return false;
                        }
                    }
                    return true;
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    return false;
                }
            }

            @Override
            public RowData next() {
                RowData row = hasNext() ? next : null;
                if (row == null) {
                    throw new NoSuchElementException();
                }
                next = null;
                return row;
            }

            @Override
            public void close() {
                job.client().cancel();
            }
        };
    }

    @Override
    public void release() {
        QUEUES.remove(id);
    }

    private record Giving(UUID id, TypeSerializer<RowData> serializer) implements Sink<RowData> {
        private static final long serialVersionUID = 1L;

        @Override
        public SinkWriter<RowData> createWriter(WriterInitContext context) {
            BlockingQueue<RowData> queue = Objects.requireNonNull(QUEUES.get(id));
            TypeSerializer<RowData> copier = serializer.duplicate();
            return new SinkWriter<>() {
                @Override
                public void write(RowData row, Context unused) throws InterruptedException {
                    queue.put(copier.copy(row));
                }

                @Override
                public void flush(boolean endOfInput) {}

                @Override
                public void close() {}
            };
        }
    }
}
