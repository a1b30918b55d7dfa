package dev.weir.planner.table;

import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.StreamDefinition;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;

/** Tells the connector of a {@code LIMIT}, which may end rows that would otherwise go on for ever. */
sealed class LimitedTableSource extends StreamTableSource implements SupportsLimitPushDown permits RemoteTableSource {
    LimitedTableSource(StreamDefinition stream) {
        super(stream);
    }

    @Override
    public void applyLimit(long limit) {
        narrowTo(((Connector.LimitPushDown) stream().connector()).withLimit(stream(), limit));
    }

    @Override
    StreamTableSource another() {
        return new LimitedTableSource(stream());
    }
}
