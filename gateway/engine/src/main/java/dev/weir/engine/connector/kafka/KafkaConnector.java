package dev.weir.engine.connector.kafka;

import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.ReadMode;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamProfile;
import dev.weir.engine.reader.StreamProfile.Trait;
import java.util.Map;
import org.apache.flink.table.types.DataType;

/** The topics of Flink's {@code kafka} and {@code upsert-kafka} connectors. */
public record KafkaConnector() implements Connector {
    @Override
    public StreamProfile profile(Map<String, String> options) {
        return new StreamProfile(
                "kafka", ReadMode.LIVE, Trait.HAS_FORMAT, Trait.UNIQUE_POSITIONS, Trait.COMPACTED_BY_KEY);
    }

    @Override
    public void fetch(FetchContext context) throws Exception {
        KafkaFetcher.run(context);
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
}
