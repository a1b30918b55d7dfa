package dev.weir.engine.connector.kafka;

import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.PROPS_BOOTSTRAP_SERVERS;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.TOPIC;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.ReadMode;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamOptions;
import dev.weir.engine.reader.StreamProfile;
import dev.weir.engine.reader.StreamProfile.Trait;
import dev.weir.engine.reader.StreamRead;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.connectors.kafka.table.KafkaDynamicTableFactory;
import org.apache.flink.streaming.connectors.kafka.table.UpsertKafkaDynamicTableFactory;
import org.apache.flink.table.factories.Factory;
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
        KafkaOptions kafka = new KafkaOptions(stream.options());
        StreamOptions options = kafka.all();
        boolean upsert = KafkaOptions.isUpsert(stream.options());
        Factory stock = upsert ? new UpsertKafkaDynamicTableFactory() : new KafkaDynamicTableFactory();
        options.allowOnly(
                Stream.concat(stock.requiredOptions().stream(), stock.optionalOptions().stream())
                        .map(ConfigOption::key)
                        .toList(),
                kafka.checkedElsewhere());
        options.require(PROPS_BOOTSTRAP_SERVERS);
        if (options.get(TOPIC).isPresent() == kafka.pattern().isPresent()) {
            throw new WeirException(
                    ErrorCode.INVALID_OPTION, "A Kafka stream needs either 'topic' or 'topic-pattern'.");
        }
        kafka.discoveryInterval();
        kafka.isolation();
        OffsetRule.startOf(kafka);
        OffsetRule.stopOf(kafka);

        if (upsert && stream.key().isEmpty()) {
            throw new WeirException(ErrorCode.INVALID_KEY, "An upsert-kafka table needs a PRIMARY KEY.")
                    .withHint("Add PRIMARY KEY (…) NOT ENFORCED, with the columns of the records' keys.");
        }
        if (upsert && Formats.holdsChanges(stream.options())) {
            throw options.invalid("value.format").withHint("Read change events with 'connector' = 'kafka'.");
        }
        new MessageDecoder(stream, new StreamRead.Columns(List.of(), List.of(), stream.key()), ZoneOffset.UTC);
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
