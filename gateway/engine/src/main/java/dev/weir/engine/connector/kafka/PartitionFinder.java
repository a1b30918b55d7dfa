package dev.weir.engine.connector.kafka;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.ReadPosition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** Finds a stream's partitions, at the start and as they are added, and decides where reading begins in each. */
final class PartitionFinder {
    private final FetchContext context;
    private final KafkaOptions options;
    private final Brokers brokers;
    private final boolean bounded;
    private Map<String, TopicDescription> topics = Map.of();
    private boolean started;

    PartitionFinder(FetchContext context, KafkaOptions options, Brokers brokers) {
        this.context = context;
        this.options = options;
        this.brokers = brokers;
        bounded = !context.follows() || OffsetRule.stopOf(options) != OffsetRule.NOWHERE;
    }

    /** Whether all the partitions that will ever be read have been found. */
    boolean isDone() {
        return started && bounded;
    }

    /** The positions of the partitions that are not yet {@code known}. */
    List<KafkaPosition> findNew(Set<TopicPartition> known) throws InterruptedException {
        topics = brokers.topics();
        if (!context.follows() && !missingTopics().isEmpty()) {
            throw new WeirException(
                    ErrorCode.UNDEFINED_OBJECT,
                    KafkaFaults.noTopic(missingTopics().get(0)));
        }
        List<KafkaPosition> found = new ArrayList<>();
        for (KafkaPosition saved : started ? List.<KafkaPosition>of() : savedPositions()) {
            found.add(saved.isInherited() ? completed(saved) : saved);
        }
        boolean resumed = !found.isEmpty();

        boolean discovers = !bounded && (options.discoveryInterval() > 0 || known.isEmpty() && !resumed);
        if (context.stopAt() == null && (discovers || (!started && !resumed))) {
            Set<TopicPartition> saved =
                    Set.copyOf(found.stream().map(KafkaPosition::topicPartition).toList());
            List<TopicPartition> fresh = topics.values().stream()
                    .flatMap(topic -> topic.partitions().stream()
                            .map(partition -> new TopicPartition(topic.name(), partition.partition())))
                    .filter(partition -> !known.contains(partition) && !saved.contains(partition))
                    .sorted(Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition))
                    .toList();
            found.addAll(positionsFor(fresh, started || resumed));
        }
        started = true;
        return found;
    }

    List<String> missingTopics() {
        return options.topics().stream()
                .filter(topic -> !topics.containsKey(topic))
                .toList();
    }

    boolean exists(KafkaPosition position) {
        TopicDescription topic = topics.get(position.topic());
        if (topic != null && !topic.topicId().toString().equals(position.topicId())) {
            throw new WeirException(
                            ErrorCode.DATA_LOST,
                            "The Kafka topic \"" + position.topic() + "\" was deleted and created again.")
                    .withHint(ReadPosition.IF_LOST);
        }
        return topic != null;
    }

    /** Fails if the topics are no longer those that the positions are in. */
    void checkTopics(List<KafkaPosition> positions) throws InterruptedException {
        topics = brokers.topics();
        positions.forEach(this::exists);
    }

    private KafkaPosition completed(KafkaPosition inherited) throws InterruptedException {
        if (!topics.containsKey(inherited.topic())) {
            return inherited;
        }
        KafkaPosition anew =
                positionsFor(List.of(inherited.topicPartition()), false).get(0);
        long next = inherited.next() < 0 ? anew.next() : inherited.next();
        // Flink kept no start. One that is too early costs a rebuild no rows.
        long start = OffsetRule.hasFixedStart(options) ? Math.min(anew.start(), next) : 0;
        return new KafkaPosition(anew.topic(), anew.partition(), anew.topicId(), start, next, inherited.stop());
    }

    private List<KafkaPosition> savedPositions() {
        Map<String, String> stopAt = context.stopAt();
        return Objects.requireNonNullElse(stopAt, context.resumeFrom()).values().stream()
                .map(KafkaPosition::parse)
                .map(position -> stopAt == null ? position : position.rewound())
                .toList();
    }

    /** @param added whether the partitions appeared after the job had begun, so that all their rows are new to it */
    private List<KafkaPosition> positionsFor(List<TopicPartition> partitions, boolean added)
            throws InterruptedException {
        if (partitions.isEmpty()) {
            return List.of();
        }
        OffsetRule rule = context.follows() ? OffsetRule.startOf(options) : OffsetRule.queryStartOf(options);
        Map<TopicPartition, Long> starts = (added ? OffsetRule.NOWHERE : rule).find(brokers, partitions);
        // With 'latest-offset', a rebuild would otherwise miss every row that the table holds.
        context.replaced().stream()
                .map(KafkaPosition::parse)
                .forEach(before -> starts.computeIfPresent(
                        before.topicPartition(), (partition, start) -> Math.min(start, before.start())));
        Map<TopicPartition, Long> earliest = OffsetRule.EARLIEST.find(brokers, partitions);
        Map<TopicPartition, Long> stops = OffsetRule.stopOf(options).find(brokers, partitions);
        if (!context.follows()) {
            OffsetRule.LATEST
                    .find(brokers, partitions)
                    .forEach((partition, end) -> stops.merge(partition, end, Math::min));
        }
        List<KafkaPosition> positions = new ArrayList<>();
        for (TopicPartition partition : partitions) {
            long start = Math.max(starts.getOrDefault(partition, 0L), earliest.getOrDefault(partition, 0L));
            long stop = stops.getOrDefault(partition, KafkaPosition.NO_STOP);
            Uuid topicId = Objects.requireNonNull(topics.get(partition.topic())).topicId();
            positions.add(new KafkaPosition(
                    partition.topic(), partition.partition(), topicId.toString(), start, start, stop));
        }
        return positions;
    }
}
