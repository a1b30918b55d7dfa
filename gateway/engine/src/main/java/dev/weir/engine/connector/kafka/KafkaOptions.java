package dev.weir.engine.connector.kafka;

import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.KEY_FORMAT;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.PROPS_BOOTSTRAP_SERVERS;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.PROPS_GROUP_ID;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.SCAN_TOPIC_PARTITION_DISCOVERY;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.TOPIC;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.TOPIC_PATTERN;

import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.reader.StreamOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    List<String> checkedElsewhere() {
        Stream<String> ofKeys = Stream.concat(Formats.NAMES.stream(), all.get(KEY_FORMAT).stream());
        return Stream.concat(Stream.of(PROPERTIES, "sink."), ofKeys.map(name -> "key." + name + "."))
                .toList();
    }
}
