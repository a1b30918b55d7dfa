package dev.weir.engine.connector.kafka;

import dev.weir.engine.delivery.Guarantee;
import dev.weir.engine.delivery.TargetWriter;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/**
 * A job's transactions in Kafka. Each also commits the number of its batch, as the offset of a consumer group that has
 * the transactional id for its name, so Kafka can tell after a crash whether the batch arrived.
 */
final class TopicCommits {
    private static final int UUID_LENGTH = 36;
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** The values of the producer's settings that transactions don't work with. */
    private static final Map<String, Set<String>> UNFIT = Map.of(
            ProducerConfig.ACKS_CONFIG, Set.of("0", "1"),
            ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, Set.of("false"),
            ProducerConfig.RETRIES_CONFIG, Set.of("0"));

    private final KafkaTarget target;
    private final String id;
    private final boolean numbered;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Admin admin;

    /** What Kafka had when this run began. */
    final TargetWriter.Receipt receipt;

    /** Fences off the job's earlier runs, and has Kafka finish or abort what they left. */
    TopicCommits(KafkaTarget target, String id, boolean numbered, KafkaProducer<byte[], byte[]> producer, Admin admin) {
        this.target = target;
        this.id = id;
        this.numbered = numbered;
        this.producer = producer;
        this.admin = admin;
        try {
            producer.initTransactions();
            receipt = new TargetWriter.Receipt(numbered ? readLastCommit() : 0, "Kafka's consumer group " + id);
        } catch (KafkaException e) {
            throw unsupported(e);
        }
    }

    static void configure(Map<String, Object> properties, String id, KafkaTarget target) {
        UNFIT.forEach((key, unfit) -> {
            String value = String.valueOf(properties.get(key)).strip().toLowerCase(Locale.ROOT);
            if (unfit.contains(value)) {
                throw cannot(target, ErrorCode.INVALID_OPTION)
                        .withDetail("They don't work with 'properties." + key + "' = '" + value + "'.")
                        .withHint("Remove that option, or " + Guarantee.OR_ACCEPT_REPEATS);
            }
        });
        properties.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, id);
        // Long enough for a large batch, and within the 15 minutes that brokers allow by default.
        properties.putIfAbsent(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, 600_000);
    }

    /** A consumer, unlike the admin client, waits for an offset whose transaction is still being completed. */
    private long readLastCommit() {
        KafkaOptions options = new KafkaOptions(target.options());
        Map<String, Object> properties = options.consumerProperties();
        properties.put(ConsumerConfig.GROUP_ID_CONFIG, id);
        try (var consumer = new KafkaConsumer<byte[], byte[]>(properties)) {
            Set<TopicPartition> places = options.pattern()
                    .map(pattern ->
                            consumer.listTopics(PATIENCE).keySet().stream().filter(pattern.asMatchPredicate()))
                    .orElseGet(() -> options.topics().stream())
                    .map(topic -> new TopicPartition(topic, 0))
                    .collect(Collectors.toSet());
            return consumer.committed(places, PATIENCE).values().stream()
                    .filter(Objects::nonNull)
                    .mapToLong(OffsetAndMetadata::offset)
                    .max()
                    .orElse(0);
        }
    }

    void rehearse(String topic) {
        try {
            producer.beginTransaction();
            addNumber(0, topic);
            producer.abortTransaction();
        } catch (KafkaException e) {
            throw unsupported(e);
        }
    }

    /** @param topic one that the transaction wrote to, if any */
    void commit(long number, @Nullable String topic) throws InterruptedException {
        if (topic != null) {
            addNumber(number, topic);
        }
        producer.commitTransaction();
        if (topic != null) {
            awaitVisible();
        }
    }

    @SuppressWarnings("removal")
    private void addNumber(long number, String topic) {
        if (numbered) {
            producer.sendOffsetsToTransaction(
                    Map.of(
                            new TopicPartition(topic, 0),
                            new OffsetAndMetadata(number, "The last batch that Weir wrote")),
                    new ConsumerGroupMetadata(id));
        }
    }

    /** Kafka answers a commit before its partitions show it, and a flush promises rows that can be read. */
    private void awaitVisible() throws InterruptedException {
        var quickly = new DescribeTransactionsOptions().timeoutMs((int) PATIENCE.toMillis());
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (Brokers.await(admin.describeTransactions(List.of(id), quickly)
                                    .description(id))
                            .state()
                    == TransactionState.PREPARE_COMMIT) {
                if (System.nanoTime() > deadline) {
                    throw new TimeoutException("The transaction has not been completed");
                }
                Thread.sleep(2);
            }
        } catch (UnsupportedVersionException e) {
            // Brokers before 3.0 can't be asked. The commit holds all the same.
        }
    }

    /** A cluster with too few brokers for its log of transactions never answers, like one that is recovering. */
    private RuntimeException unsupported(KafkaException error) {
        if (error instanceof InterruptException) {
            return error;
        }
        Throwable cause = ExceptionUtils.getRootCause(error);
        // The client has no type for a topic that is denied to a commit of offsets.
        boolean denied = cause instanceof AuthorizationException
                || String.valueOf(cause.getMessage()).contains("authorization failed");
        return cannot(target, denied ? ErrorCode.PERMISSION_DENIED : ErrorCode.IO_ERROR)
                .withDetail(cause.getMessage())
                .withHint((denied
                                ? "Allow WRITE on transactional ids and READ on groups that start with '"
                                        + id.substring(0, id.length() - UUID_LENGTH) + "', and READ on the topic, or "
                                : "Check the brokers' transaction.state.log.* and transaction.max.timeout.ms settings, or ")
                        + Guarantee.OR_ACCEPT_REPEATS);
    }

    private static WeirException cannot(KafkaTarget target, ErrorCode code) {
        return new WeirException(
                        code, "To write each row of \"" + target.name() + "\" once, Weir needs Kafka's transactions.")
                .near(target.name());
    }
}
