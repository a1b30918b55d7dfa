package dev.weir.engine.connector.kafka;

import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.PROPS_GROUP_ID;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.SCAN_BOUNDED_MODE;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.SCAN_BOUNDED_SPECIFIC_OFFSETS;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.SCAN_BOUNDED_TIMESTAMP_MILLIS;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.SCAN_STARTUP_MODE;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.SCAN_STARTUP_SPECIFIC_OFFSETS;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.SCAN_STARTUP_TIMESTAMP_MILLIS;

import dev.weir.engine.reader.StreamOptions;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.ScanStartupMode;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Where reading starts, or stops, in each partition. */
@FunctionalInterface
interface OffsetRule {
    /** Leads the offset at which a job began, in the metadata of the offsets that it commits. */
    String BEGAN_AT = "weir began at ";

    Pattern SPECIFIC_OFFSET = Pattern.compile("\\s*partition:(\\d{1,9})\\s*,\\s*offset:(\\d{1,18})\\s*");

    OffsetRule EARLIEST = (brokers, partitions) -> brokers.offsets(partitions, OffsetSpec.earliest());
    OffsetRule LATEST = (brokers, partitions) -> brokers.offsets(partitions, OffsetSpec.latest());
    OffsetRule NOWHERE = (brokers, partitions) -> new HashMap<>();

    /** A map that may be changed. */
    Map<TopicPartition, Long> find(Brokers brokers, Collection<TopicPartition> partitions) throws InterruptedException;

    default OffsetRule orElse(OffsetRule other) {
        return (brokers, partitions) -> {
            Map<TopicPartition, Long> offsets = other.find(brokers, partitions);
            offsets.putAll(find(brokers, partitions));
            return offsets;
        };
    }

    static OffsetRule startOf(KafkaOptions kafka) {
        StreamOptions options = kafka.all();
        if (KafkaOptions.isUpsert(options.given())) {
            return EARLIEST;
        }
        boolean resetsToLatest = "latest".equalsIgnoreCase(options.given().get("properties.auto.offset.reset"));
        return switch (options.require(SCAN_STARTUP_MODE)) {
            case EARLIEST_OFFSET -> EARLIEST;
            case LATEST_OFFSET -> LATEST;
            case TIMESTAMP -> at(options.require(SCAN_STARTUP_TIMESTAMP_MILLIS));
            case GROUP_OFFSETS -> groupStart(kafka).orElse(resetsToLatest ? LATEST : EARLIEST);
            case SPECIFIC_OFFSETS ->
                specific(kafka, SCAN_STARTUP_SPECIFIC_OFFSETS)
                        .orElse(groupStart(kafka).orElse(EARLIEST));
        };
    }

    /** A query starts where a table would, unless that is at the end: it answers over the rows that are there. */
    static OffsetRule queryStartOf(KafkaOptions kafka) {
        if (KafkaOptions.isUpsert(kafka.all().given())) {
            return EARLIEST;
        }
        return switch (kafka.all().require(SCAN_STARTUP_MODE)) {
            case LATEST_OFFSET -> EARLIEST;
            case GROUP_OFFSETS -> groupStart(kafka).orElse(EARLIEST);
            default -> startOf(kafka);
        };
    }

    static boolean hasFixedStart(KafkaOptions kafka) {
        ScanStartupMode mode = kafka.all().require(SCAN_STARTUP_MODE);
        return mode == ScanStartupMode.TIMESTAMP || mode == ScanStartupMode.SPECIFIC_OFFSETS;
    }

    static OffsetRule stopOf(KafkaOptions kafka) {
        StreamOptions options = kafka.all();
        return switch (options.require(SCAN_BOUNDED_MODE)) {
            case UNBOUNDED -> NOWHERE;
            case LATEST_OFFSET -> LATEST;
            case TIMESTAMP -> at(options.require(SCAN_BOUNDED_TIMESTAMP_MILLIS));
            case GROUP_OFFSETS ->
                committed(options.require(PROPS_GROUP_ID), false).orElse(EARLIEST);
            case SPECIFIC_OFFSETS ->
                specific(kafka, SCAN_BOUNDED_SPECIFIC_OFFSETS).orElse(LATEST);
        };
    }

    private static OffsetRule at(long timestamp) {
        OffsetRule found = (brokers, partitions) -> brokers.offsets(partitions, OffsetSpec.forTimestamp(timestamp));
        return found.orElse(LATEST);
    }

    /**
     * A job commits offsets only so that its lag can be watched. The next job, which may be rebuilding the same table,
     * needs all the rows that that one had, and so starts where it began.
     */
    private static OffsetRule groupStart(KafkaOptions kafka) {
        return kafka.group().map(group -> committed(group, true)).orElse(NOWHERE);
    }

    private static OffsetRule committed(String group, boolean rewinds) {
        return (brokers, partitions) -> {
            Map<TopicPartition, Long> offsets = new HashMap<>();
            brokers.committed(group, partitions).forEach((partition, commit) -> {
                if (commit != null && rewinds && commit.metadata().startsWith(BEGAN_AT)) {
                    offsets.put(partition, NumberUtils.toLong(commit.metadata().substring(BEGAN_AT.length())));
                } else if (commit != null) {
                    offsets.put(partition, commit.offset());
                }
            });
            return offsets;
        };
    }

    private static OffsetRule specific(KafkaOptions kafka, ConfigOption<String> option) {
        if (kafka.topics().size() != 1) {
            throw kafka.all().invalid(option.key()).withDetail("Specific offsets need exactly one 'topic'.");
        }
        Map<TopicPartition, Long> given = new HashMap<>();
        for (String pair : kafka.all().require(option).split(";")) {
            Matcher parts = SPECIFIC_OFFSET.matcher(pair);
            if (!parts.matches()) {
                throw kafka.all()
                        .invalid(option.key())
                        .withHint("Write it as 'partition:0,offset:42;partition:1,offset:300'.");
            }
            given.put(
                    new TopicPartition(kafka.topics().get(0), Integer.parseInt(parts.group(1))),
                    Long.valueOf(parts.group(2)));
        }
        return (brokers, partitions) -> new HashMap<>(given);
    }
}
