package dev.weir.engine.sink;

import dev.weir.engine.Initializer;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.postgres.Connections;
import dev.weir.engine.worker.Worker;
import java.nio.file.Path;
import java.sql.Connection;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** What both sinks share. Each takes {@link RowChunk chunks} of results on one input, and the ledger on the other. */
abstract class SinkOperator extends AbstractStreamOperator<Void>
        implements TwoInputStreamOperator<byte[], LedgerEntry, Void> {
    private static final long serialVersionUID = 1L;

    protected final SinkTarget target;
    private transient @Nullable Worker worker;
    protected transient Connections connections;
    protected transient LedgerStore store;
    protected transient LedgerTotals totals;
    protected transient Batch batch;
    protected transient @Nullable Outbox outbox;

    SinkOperator(SinkTarget target) {
        this.target = target;
    }

    @Initializer
    protected void start(Progress restored) {
        worker = Worker.of(getContainingTask().getEnvironment());
        connections = Connections.of(worker, target.run().postgres());
        store = new LedgerStore(target);
        totals = new LedgerTotals(store, restored);
        batch = Batch.empty(spoolDirectory());
    }

    protected void openOutbox(Connection weir) throws Exception {
        if (target.destination() != null) {
            outbox = new Outbox(target, weir, getContainingTask(), spoolDirectory());
        }
    }

    protected Path spoolDirectory() {
        return Path.of(getContainingTask().getEnvironment().getTaskManagerInfo().getTmpDirectories()[0]);
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(outbox, batch, worker, super::close);
    }
}
