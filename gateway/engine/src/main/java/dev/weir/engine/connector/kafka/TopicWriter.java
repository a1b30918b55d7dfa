package dev.weir.engine.connector.kafka;

import dev.weir.engine.delivery.Guarantee;
import dev.weir.engine.delivery.Serializers;
import dev.weir.engine.delivery.Target;
import dev.weir.engine.delivery.TargetWriter;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.util.RowDataUtil;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.IOUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Sends each batch to Kafka. Its transaction begins only after the checkpoint that holds the rows, so one that is lost
 * is simply made again. Flink's sink keeps a transaction open across the checkpoint instead, and loses its rows if the
 * job is down for longer than the transaction's timeout.
 */
final class TopicWriter implements TargetWriter {
    /** More than a batch's and a record's own fields take, and a header's. */
    private static final int MESSAGE_OVERHEAD = 128;

    private static final int HEADER_OVERHEAD = 10;

    private static final int BATCH_BYTES = 64 << 10;

    /** One task writes, so the 'fixed' partitioner always picks the first partition. No other asks. */
    private static final KafkaRecordSerializationSchema.KafkaSinkContext ONE_WRITER =
            new KafkaRecordSerializationSchema.KafkaSinkContext() {
                private final int[] first = {0};

                @Override
                public int getParallelInstanceId() {
                    return 0;
                }

                @Override
                public int getNumberOfParallelInstances() {
                    return 1;
                }

                @Override
                public int[] getPartitionsForTopic(String topic) {
                    return first;
                }
            };

    private final KafkaTarget target;
    private final KafkaOptions options;
    private final Map<String, Object> properties;
    private final Map<String, Integer> largestMessages = new HashMap<>();
    private final AtomicReference<@Nullable Exception> failedSend = new AtomicReference<>();
    private final Deque<AutoCloseable> clients = new ArrayDeque<>();
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    private final @Nullable TopicCommits commits;
    private @Nullable String lastTopic;

    TopicWriter(KafkaTarget target, Target.Sender sender) throws Exception {
        this.target = target;
        options = new KafkaOptions(target.options());
        properties = producerProperties();
        target.messages().open(Serializers.context(sender.classes()), ONE_WRITER);
        String id = target.options().getOrDefault("sink.transactional-id-prefix", "weir") + "-" + sender.id();
        boolean exactlyOnce = Guarantee.isExactlyOnce(target.options());
        try {
            admin = KafkaFaults.start(() -> Admin.create(options.clientProperties()), options);
            clients.push(() -> admin.close(Duration.ZERO));
            requireBrokers();
            widenBatches();
            if (exactlyOnce) {
                TopicCommits.configure(properties, id, target);
            }
            producer = KafkaFaults.start(
                    () -> new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer()),
                    options);
            // Given time, it aborts its open transaction, which would hold up the topic's readers.
            clients.push(() -> producer.close(Duration.ofSeconds(5)));
            options.topics().forEach(this::requireTopic);
            commits = exactlyOnce ? new TopicCommits(target, id, sender.live(), producer, admin) : null;
        } catch (RuntimeException | InterruptedException e) {
            close();
            throw e instanceof KafkaException kafka ? failure(kafka) : e;
        }
    }

    /** Kafka's own patience is minutes, in which the job's status could not say what it waits for. */
    private Map<String, Object> producerProperties() {
        Map<String, Object> all = options.clientProperties();
        all.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
        all.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, 20_000);
        all.putIfAbsent(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 1 << 20);
        if (!all.containsKey(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG)
                && !all.containsKey(ProducerConfig.LINGER_MS_CONFIG)) {
            all.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 15_000);
            all.putIfAbsent(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 30_000);
        }
        return all;
    }

    /** Asked first, so that a later silence can be told from that of a cluster that is down. */
    private void requireBrokers() throws InterruptedException {
        Brokers.await(admin.describeCluster(new DescribeClusterOptions().timeoutMs(10_000))
                .nodes());
    }

    /** A broker may create a topic that a producer asks for. */
    private void requireTopic(String topic) {
        try {
            producer.partitionsFor(topic);
        } catch (TimeoutException e) {
            throw e.getCause() instanceof UnknownTopicOrPartitionException
                    ? new WeirException(ErrorCode.IO_ERROR, KafkaFaults.noTopic(topic), e)
                    : e;
        }
    }

    /** Goes through a transaction and takes it back, to find out whether Kafka allows each step. */
    void rehearse() {
        if (commits != null && !options.topics().isEmpty()) {
            commits.rehearse(options.topics().get(0));
        }
    }

    @Override
    public Receipt lastCommit() {
        return commits == null ? Receipt.NONE : commits.receipt;
    }

    @Override
    public void write(Iterable<RowData> rows, Refusals refusals) throws IOException, InterruptedException {
        lastTopic = null;
        try {
            if (commits != null) {
                producer.beginTransaction();
            }
            for (RowData row : rows) {
                ProducerRecord<byte[], byte[]> message = messageOf(row, refusals);
                if (message != null) {
                    producer.send(message, (sent, failure) -> failedSend.compareAndSet(null, failure));
                    lastTopic = message.topic();
                    raiseFailedSend();
                }
            }
            producer.flush();
            raiseFailedSend();
        } catch (KafkaException e) {
            throw failure(e);
        }
    }

    private void raiseFailedSend() {
        Exception failure = failedSend.get();
        if (failure != null) {
            throw new KafkaException(failure);
        }
    }

    @Override
    public void commit(long number) throws InterruptedException {
        try {
            if (commits != null) {
                commits.commit(number, lastTopic);
            }
        } catch (KafkaException e) {
            throw failure(e);
        }
    }

    @Override
    public void recall(long number, Iterable<RowData> rows, Refusals refusals)
            throws IOException, InterruptedException {
        for (RowData row : rows) {
            messageOf(row, refusals);
        }
    }

    /** In place of a refused update it gives a tombstone, since the earlier value would pass for the result. */
    private @Nullable ProducerRecord<byte[], byte[]> messageOf(RowData row, Refusals refusals)
            throws IOException, InterruptedException {
        ProducerRecord<byte[], byte[]> message = null;
        String problem = null;
        try {
            message = target.messages().serialize(row, ONE_WRITER, null);
        } catch (RuntimeException e) {
            problem = Serializers.reason(e);
        }
        if (message != null) {
            problem = sizeProblem(message);
        }
        if (problem == null) {
            return message;
        }
        // A retraction fails just as the row did, which was reported then.
        if (RowDataUtil.isAccumulateMsg(row)) {
            refusals.add(row, problem);
        }
        if (target.replacesRows() && row.getRowKind() == RowKind.UPDATE_AFTER) {
            row.setRowKind(RowKind.DELETE);
            return messageOf(row, refusals);
        }
        return null;
    }

    /** A message that the broker refused would fail its whole transaction, on every try. */
    private @Nullable String sizeProblem(ProducerRecord<byte[], byte[]> message) throws InterruptedException {
        long bytes =
                MESSAGE_OVERHEAD + (long) ArrayUtils.getLength(message.key()) + ArrayUtils.getLength(message.value());
        for (Header header : message.headers()) {
            bytes += HEADER_OVERHEAD
                    + header.key().getBytes(StandardCharsets.UTF_8).length
                    + ArrayUtils.getLength(header.value());
        }
        Integer limit = largestMessages.get(message.topic());
        if (limit == null) {
            limit = largestMessage(message.topic());
            largestMessages.put(message.topic(), limit);
        }
        return bytes <= limit
                ? null
                : "The result's message takes " + bytes + " bytes, and Kafka allows " + limit + ".";
    }

    /** The topic's limit is on compressed bytes. */
    private int largestMessage(String topic) throws InterruptedException {
        requireTopic(topic);
        int limit = Integer.parseInt(String.valueOf(properties.get(ProducerConfig.MAX_REQUEST_SIZE_CONFIG))
                .strip());
        return properties
                        .getOrDefault(ProducerConfig.COMPRESSION_TYPE_CONFIG, "none")
                        .equals("none")
                ? Math.min(limit, limitOf(topic).orElse(limit))
                : limit;
    }

    /** A commit sends many rows at once, which larger batches than Kafka's 16 KB carry faster. */
    private void widenBatches() throws InterruptedException {
        boolean fit = !options.topics().isEmpty();
        for (String topic : options.topics()) {
            fit &= limitOf(topic).orElse(0) >= 2 * BATCH_BYTES;
        }
        if (fit && !properties.containsKey(ProducerConfig.BUFFER_MEMORY_CONFIG)) {
            properties.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, BATCH_BYTES);
        }
    }

    /** Empty if the topic is yet to be created, or its writer may not see its settings. */
    private Optional<Integer> limitOf(String topic) throws InterruptedException {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        try {
            var configs = Brokers.await(
                    admin.describeConfigs(List.of(resource), new DescribeConfigsOptions().timeoutMs(10_000))
                            .all());
            return Optional.ofNullable(configs.get(resource))
                    .map(config -> config.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG))
                    .map(entry -> Integer.valueOf(entry.value()));
        } catch (AuthorizationException | UnknownTopicOrPartitionException e) {
            return Optional.empty();
        }
    }

    private WeirException failure(KafkaException error) {
        KafkaException cause =
                Objects.requireNonNullElse(ExceptionUtils.throwableOfType(error, ApiException.class), error);
        WeirException worded = KafkaFaults.translate(cause, options);
        if (worded.code() != ErrorCode.IO_ERROR) {
            return worded;
        }
        // Sending the same messages again would not help.
        boolean lasting = cause instanceof InvalidRecordException
                || cause instanceof InvalidTimestampException
                || cause instanceof RecordTooLargeException;
        return new WeirException(
                        lasting ? ErrorCode.INVALID_VALUE : ErrorCode.IO_ERROR,
                        "Kafka refused the rows of \"" + target.name() + "\".",
                        error)
                .withDetail(cause.getMessage());
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        IOUtils.closeAllQuietly(clients);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
