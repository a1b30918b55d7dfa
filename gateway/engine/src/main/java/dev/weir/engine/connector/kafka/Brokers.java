package dev.weir.engine.connector.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.flink.shaded.guava33.com.google.common.collect.Maps;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Questions for a Kafka cluster. They go apart from the consumer's fetches, behind which they would have to wait. */
final class Brokers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Brokers.class);
    private static final int TIMEOUT_MILLIS = 5000;

    private final KafkaOptions options;
    private final Admin admin;

    Brokers(KafkaOptions options) {
        this.options = options;
        admin = Admin.create(options.clientProperties());
    }

    /** Those of the stream's topics that exist, by name. */
    Map<String, TopicDescription> topics() throws InterruptedException {
        Optional<Pattern> pattern = options.pattern();
        List<String> names = options.topics();
        if (pattern.isPresent()) {
            var all = admin.listTopics(new ListTopicsOptions().timeoutMs(TIMEOUT_MILLIS));
            names = await(all.names()).stream()
                    .filter(pattern.get().asMatchPredicate())
                    .toList();
        }
        Map<String, TopicDescription> topics = new HashMap<>();
        DescribeTopicsOptions quickly = new DescribeTopicsOptions().timeoutMs(TIMEOUT_MILLIS);
        for (KafkaFuture<TopicDescription> answer :
                admin.describeTopics(names, quickly).topicNameValues().values()) {
            try {
                TopicDescription topic = await(answer);
                topics.put(topic.name(), topic);
            } catch (UnknownTopicOrPartitionException e) {
                LOG.debug("A topic does not exist", e);
            }
        }
        return topics;
    }

    /** Leaves out a partition that has no such offset. */
    Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which)
            throws InterruptedException {
        return offsets(partitions, which, options.isolation());
    }

    /** The ends of partitions, with the rows of open transactions and all that came after them. */
    Map<TopicPartition, Long> highWatermarks(Collection<TopicPartition> partitions) throws InterruptedException {
        return offsets(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
    }

    private Map<TopicPartition, Long> offsets(
            Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation)
            throws InterruptedException {
        var quickly = new ListOffsetsOptions(isolation).timeoutMs(TIMEOUT_MILLIS);
        var found = await(
                admin.listOffsets(Maps.toMap(partitions, any -> which), quickly).all());
        return new HashMap<>(
                Maps.filterValues(Maps.transformValues(found, each -> each.offset()), offset -> offset >= 0));
    }

    Map<TopicPartition, OffsetAndMetadata> committed(String group, Collection<TopicPartition> partitions)
            throws InterruptedException {
        return await(admin.listConsumerGroupOffsets(
                        Map.of(group, new ListConsumerGroupOffsetsSpec().topicPartitions(partitions)),
                        new ListConsumerGroupOffsetsOptions().timeoutMs(TIMEOUT_MILLIS))
                .partitionsToOffsetAndMetadata(group));
    }

    /** Nothing depends on these offsets, so a failure is only logged. */
    void commit(String group, Map<TopicPartition, OffsetAndMetadata> offsets) {
        admin.alterConsumerGroupOffsets(group, offsets).all().whenComplete((done, failure) -> {
            if (failure != null) {
                LOG.debug("The offsets of group {} were not committed", group, failure);
            }
        });
    }

    static <T> T await(KafkaFuture<T> answer) throws InterruptedException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        }
    }

    @Override
    public void close() {
        admin.close(Duration.ofMillis(200));
    }
}
