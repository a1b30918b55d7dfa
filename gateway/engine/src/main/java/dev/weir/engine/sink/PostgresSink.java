package dev.weir.engine.sink;

import dev.weir.engine.delivery.Target;
import dev.weir.engine.ledger.Ledger;
import dev.weir.engine.ledger.LedgerEntry;
import java.util.Objects;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Ends a job in the one operator that writes its results and its ledger. */
public final class PostgresSink {
    private static final TypeInformation<byte[]> CHUNKS = PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO;

    private PostgresSink() {}

    /** @param rows null where a stock sink takes them */
    public static void attach(SinkTarget target, @Nullable DataStream<RowData> rows, DataStream<LedgerEntry> ledger) {
        SingleOutputStreamOperator<byte[]> chunks;
        DataStream<LedgerEntry> entries = ledger;
        if (rows == null) {
            chunks = ledger.flatMap((entry, none) -> {}, CHUNKS).setParallelism(1);
        } else {
            Target destination = target.destination();
            OneInputStreamOperator<RowData, byte[]> encoder = destination != null
                    ? new OutboxEncoder(destination.columns())
                    : new RowEncoder(Objects.requireNonNull(target.layout()), target.name(), target.setsBadRowsAside());
            chunks = rows.transform("Encode", CHUNKS, encoder);
            // The parallelism of its input keeps it in the same chain, and each key's changes in order.
            chunks.getTransformation().setParallelism(rows.getParallelism(), false);
            entries = ledger.union(chunks.getSideOutput(Ledger.TAG));
        }
        chunks.uid("weir-encode")
                .connect(entries)
                .transform("Commit", Types.VOID, target.live() ? new LiveSink(target) : new ReadOnceSink(target))
                .uid("weir-commit")
                .forceNonParallel();
    }
}
