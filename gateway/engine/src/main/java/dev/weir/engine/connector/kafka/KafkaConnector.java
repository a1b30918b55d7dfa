package dev.weir.engine.connector.kafka;

import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.ReadMode;
import dev.weir.engine.reader.StreamDefinition;
import java.util.Map;
import org.apache.flink.table.types.DataType;

/** The topics of Flink's {@code kafka} and {@code upsert-kafka} connectors. */
public record KafkaConnector() implements Connector {
    @Override
    public ReadMode mode(Map<String, String> options) {
        return ReadMode.LIVE;
    }

    @Override
    public String describe(StreamDefinition stream) {
        return "kafka";
    }

    @Override
    public void fetch(FetchContext context) throws Exception {
        KafkaFetcher.run(context);
    }

    @Override
    public boolean hasFormat() {
        return true;
    }

    @Override
    public void validate(StreamDefinition stream) {
        KafkaOptions.validate(stream);
    }

    @Override
    public Map<String, DataType> metadata(StreamDefinition stream) {
        return KafkaMetadata.types(stream.options());
    }

    @Override
    public boolean holdsChanges(StreamDefinition stream) {
        return Connector.super.holdsChanges(stream) || KafkaOptions.isUpsert(stream.options());
    }

    @Override
    public boolean hasUniquePositions() {
        return true;
    }

    @Override
    public boolean compactsByKey() {
        return true;
    }
}
