package dev.weir.engine.connector.kafka;

import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.KEY_FORMAT;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.PROPS_BOOTSTRAP_SERVERS;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.PROPS_GROUP_ID;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.SCAN_TOPIC_PARTITION_DISCOVERY;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.TOPIC;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.TOPIC_PATTERN;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamOptions;
import dev.weir.engine.reader.StreamRead;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.connectors.kafka.table.KafkaDynamicTableFactory;
import org.apache.flink.streaming.connectors.kafka.table.UpsertKafkaDynamicTableFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The options of Flink's {@code kafka} and {@code upsert-kafka} connectors. */
record KafkaOptions(StreamOptions all) {
    static final String UPSERT = "upsert-kafka";

    private static final String PROPERTIES = "properties.";

    /** Flink waits five minutes, by when a new partition's first rows would long have been late. */
    private static final long DISCOVERY_MILLIS = 2000;

    /** Where Flink's bundled connector keeps Kafka's classes, which its manual has users name in JAAS options. */
    private static final String SHADED = "org.apache.flink.kafka.shaded.";

    KafkaOptions(Map<String, String> given) {
        this(new StreamOptions(given));
    }

    static boolean isUpsert(Map<String, String> options) {
        return UPSERT.equals(options.get("connector"));
    }

    static void validate(StreamDefinition stream) {
        KafkaOptions kafka = new KafkaOptions(stream.options());
        StreamOptions options = kafka.all;
        Factory stock =
                isUpsert(stream.options()) ? new UpsertKafkaDynamicTableFactory() : new KafkaDynamicTableFactory();
        options.allowOnly(
                Stream.concat(stock.requiredOptions().stream(), stock.optionalOptions().stream())
                        .map(ConfigOption::key)
                        .toList(),
                checkedElsewhere(options));
        options.require(PROPS_BOOTSTRAP_SERVERS);
        if (options.get(TOPIC).isPresent() == kafka.pattern().isPresent()) {
            throw new WeirException(
                    ErrorCode.INVALID_OPTION, "A Kafka stream needs either 'topic' or 'topic-pattern'.");
        }
        kafka.discoveryInterval();
        kafka.isolation();
        OffsetRule.startOf(kafka);
        OffsetRule.stopOf(kafka);
        checkKey(stream);
        new MessageDecoder(stream, new StreamRead.Columns(List.of(), List.of(), stream.key()), ZoneOffset.UTC);
    }

    private static void checkKey(StreamDefinition stream) {
        boolean upsert = isUpsert(stream.options());
        if (upsert && stream.key().isEmpty()) {
            throw new WeirException(ErrorCode.INVALID_KEY, "An upsert-kafka table needs a PRIMARY KEY.")
                    .withHint("Add PRIMARY KEY (…) NOT ENFORCED, with the columns of the records' keys.");
        }
        if (upsert && Formats.holdsChanges(stream.options())) {
            throw new StreamOptions(stream.options())
                    .invalid("value.format")
                    .withHint("Read change events with 'connector' = 'kafka'.");
        }
    }

    List<String> topics() {
        return all.get(TOPIC).orElse(List.of());
    }

    Optional<Pattern> pattern() {
        return all.pattern(TOPIC_PATTERN.key());
    }

    Optional<String> group() {
        return all.get(PROPS_GROUP_ID);
    }

    String servers() {
        return all.require(PROPS_BOOTSTRAP_SERVERS);
    }

    /** In milliseconds; 0 turns discovery off. */
    long discoveryInterval() {
        return all.given().containsKey(SCAN_TOPIC_PARTITION_DISCOVERY.key())
                ? all.millis(SCAN_TOPIC_PARTITION_DISCOVERY).orElseThrow()
                : DISCOVERY_MILLIS;
    }

    /** Rows of aborted transactions are left out unless they are asked for. */
    IsolationLevel isolation() {
        String key = PROPERTIES + ConsumerConfig.ISOLATION_LEVEL_CONFIG;
        return switch (all.given().getOrDefault(key, "read_committed")) {
            case "read_committed" -> IsolationLevel.READ_COMMITTED;
            case "read_uncommitted" -> IsolationLevel.READ_UNCOMMITTED;
            default -> throw all.invalid(key).withHint("Use 'read_committed' or 'read_uncommitted'.");
        };
    }

    Map<String, Object> clientProperties() {
        Map<String, Object> properties = new HashMap<>();
        properties.put(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, "false");
        properties.put(ConsumerConfig.METRIC_REPORTER_CLASSES_CONFIG, "");
        all.given().forEach((key, value) -> {
            if (key.startsWith(PROPERTIES)) {
                properties.put(
                        key.substring(PROPERTIES.length()),
                        key.endsWith(".jaas.config") ? value.replace(SHADED, "") : value);
            }
        });
        return properties;
    }

    Map<String, Object> consumerProperties() {
        Map<String, Object> properties = clientProperties();
        properties.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 8192);
        properties.putIfAbsent(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        properties.putIfAbsent(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 16 << 20);
        properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, isolation().toString());
        properties.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
        properties.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
        properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        // Any other setting would skip rows in silence when the broker has deleted them.
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        properties.remove(ConsumerConfig.GROUP_ID_CONFIG);
        return properties;
    }

    /** A key's format that is not on the list is refused by its name, rather than by its options. */
    private static List<String> checkedElsewhere(StreamOptions options) {
        Stream<String> ofKeys = Stream.concat(Formats.NAMES.stream(), options.get(KEY_FORMAT).stream());
        return Stream.concat(Stream.of(PROPERTIES, "sink."), ofKeys.map(name -> "key." + name + "."))
                .toList();
    }
}
