package dev.weir.engine.connector.kafka;

import dev.weir.engine.reader.FetchBuffer;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.FlushRequest;
import dev.weir.engine.reader.PartitionQueue;
import dev.weir.engine.reader.StreamRead;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;

/**
 * Reads all the partitions of a Kafka stream with one consumer. A regular survey of their ends tells which have unread
 * rows, whatever the consumer has got round to fetching.
 */
final class KafkaFetcher {
    private static final long SURVEY_MILLIS = 1000;
    private static final long POLL_MILLIS = 100;
    private static final long CROWDED_POLL_MILLIS = 5;

    private final FetchContext context;
    private final KafkaOptions options;
    private final FetchBuffer buffer;
    private final Brokers brokers;
    private final Consumer<byte[], byte[]> consumer;
    private final PartitionFinder finder;
    private final MessageDecoder decoder;
    private final Map<TopicPartition, PartitionCursor> cursors = new LinkedHashMap<>();
    private final long discoveryInterval;
    private FlushRequest surveyedFor = FlushRequest.NONE;
    private long surveyedAt;
    private long discoveredAt;
    private long fetchedAt;

    private KafkaFetcher(
            FetchContext context, KafkaOptions options, Brokers brokers, Consumer<byte[], byte[]> consumer) {
        this.context = context;
        this.options = options;
        buffer = context.buffer();
        discoveryInterval = options.discoveryInterval();
        this.brokers = brokers;
        this.consumer = consumer;
        finder = new PartitionFinder(context, options, brokers);
        StreamRead read = context.read();
        decoder = new MessageDecoder(read.stream(), read.columns(), read.job().zone());
    }

    static void run(FetchContext context) throws InterruptedException {
        KafkaOptions options = new KafkaOptions(context.read().stream().options());
        Brokers brokers = KafkaFaults.start(() -> new Brokers(options), options);
        Consumer<byte[], byte[]> consumer = null;
        try {
            consumer = KafkaFaults.start(() -> new KafkaConsumer<>(options.consumerProperties()), options);
            new KafkaFetcher(context, options, brokers, consumer).fetchAll();
        } catch (KafkaException e) {
            throw KafkaFaults.translate(e, options);
        } finally {
            // Kafka's clients refuse to close on an interrupted thread.
            Thread.interrupted();
            try (brokers) {
                if (consumer != null) {
                    consumer.close(CloseOptions.timeout(Duration.ZERO));
                }
            }
        }
    }

    private void fetchAll() throws InterruptedException {
        while (!finder.isDone() || !cursors.values().stream().allMatch(PartitionCursor::hasEnded)) {
            if (System.currentTimeMillis() >= surveyedAt + SURVEY_MILLIS
                    || !buffer.flushRequest().equals(surveyedFor)) {
                survey();
            }
            commit();
            fetch();
        }
    }

    private void survey() throws InterruptedException {
        FlushRequest request = buffer.flushRequest();
        long now = System.currentTimeMillis();
        try {
            if (!finder.isDone()
                    && (!request.equals(surveyedFor)
                            || now >= discoveredAt + Math.max(discoveryInterval, SURVEY_MILLIS))) {
                adopt(finder.findNew(cursors.keySet()));
                discoveredAt = now;
            }
            measure(request, now);
        } catch (RetriableException e) {
            if (!context.follows()) {
                throw e;
            }
            buffer.reportTrouble(KafkaFaults.unreachable(options));
            discoveredAt = 0;
            buffer.rest(POLL_MILLIS);
        }
        surveyedFor = request;
        surveyedAt = System.currentTimeMillis();
    }

    private void measure(FlushRequest request, long now) throws InterruptedException {
        List<TopicPartition> existing = cursors.entrySet().stream()
                .filter(entry -> finder.exists(entry.getValue().position()))
                .map(Map.Entry::getKey)
                .toList();
        Map<TopicPartition, Long> ends = OffsetRule.LATEST.find(brokers, existing);
        // Asked second, so that rows beyond an end are those of a transaction, or have only just been written.
        Map<TopicPartition, Long> written = context.follows() ? brokers.highWatermarks(existing) : ends;
        buffer.reportTrouble(finder.missingTopics().stream()
                .findFirst()
                .map(KafkaFaults::noTopic)
                .or(() -> cursors.values().stream()
                        .filter(cursor -> cursor.isBlocked(now))
                        .findFirst()
                        .map(cursor -> KafkaFaults.openTransaction(cursor.position())))
                .orElse(""));
        cursors.forEach((partition, cursor) ->
                cursor.sawEnd(ends.getOrDefault(partition, 0L), written.getOrDefault(partition, 0L), now, request));
        if (cursors.isEmpty()) {
            buffer.serveWithoutPartitions(request);
        }
    }

    private void adopt(List<KafkaPosition> found) throws InterruptedException {
        if (found.isEmpty()) {
            return;
        }
        List<PartitionQueue> queues = buffer.queues(found.stream()
                .map(position -> position.topicPartition().toString())
                .toList());
        for (int i = 0; i < found.size(); i++) {
            cursors.put(found.get(i).topicPartition(), new PartitionCursor(queues.get(i), found.get(i)));
        }
        consumer.assign(cursors.keySet());
        found.forEach(position -> consumer.seek(position.topicPartition(), position.next()));
    }

    private void fetch() throws InterruptedException {
        // A fetch of just the partitions that have nothing waits at the broker, and the next can't overtake it.
        boolean crowded = cursors.values().stream().anyMatch(cursor -> cursor.isFull() && cursor.isBehind());
        Set<TopicPartition> paused = consumer.paused();
        int open = 0;
        for (Map.Entry<TopicPartition, PartitionCursor> entry : cursors.entrySet()) {
            PartitionCursor cursor = entry.getValue();
            boolean pause = cursor.hasEnded() || cursor.isFull() || (crowded && !cursor.isBehind());
            if (pause && !paused.contains(entry.getKey())) {
                consumer.pause(List.of(entry.getKey()));
            } else if (!pause && paused.contains(entry.getKey())) {
                consumer.resume(List.of(entry.getKey()));
            }
            open += pause ? 0 : 1;
        }
        if (open == 0) {
            buffer.rest(POLL_MILLIS);
            return;
        }
        try {
            deliver(consumer.poll(Duration.ofMillis(open < cursors.size() ? CROWDED_POLL_MILLIS : POLL_MILLIS)));
        } catch (OffsetOutOfRangeException e) {
            skipDeleted(e.partitions());
        }
    }

    private void deliver(ConsumerRecords<byte[], byte[]> records) throws InterruptedException {
        Map<TopicPartition, OffsetAndMetadata> reached = records.nextOffsets();
        if (reached.isEmpty()) {
            return;
        }
        long now = System.currentTimeMillis();
        if (now > fetchedAt + SURVEY_MILLIS) {
            // After a silence, partitions that still count as idle may have been written to as well, and the
            // consumer may have gone on in another topic of the same name without a word.
            checkTopics();
            if (cursors.size() > 1) {
                survey();
            }
        }
        fetchedAt = now;
        reached.forEach((partition, next) -> cursor(partition).expect(next.offset()));
        reached.forEach(
                (partition, next) -> cursor(partition).deliver(records.records(partition), next.offset(), decoder));
    }

    private void checkTopics() throws InterruptedException {
        try {
            finder.checkTopics(
                    cursors.values().stream().map(PartitionCursor::position).toList());
        } catch (RetriableException e) {
            // The next survey asks again.
            discoveredAt = 0;
        }
    }

    private void skipDeleted(Set<TopicPartition> partitions) throws InterruptedException {
        checkTopics();
        Map<TopicPartition, Long> earliest = OffsetRule.EARLIEST.find(brokers, partitions);
        for (TopicPartition partition : partitions) {
            PartitionCursor cursor = cursor(partition);
            long first = earliest.getOrDefault(partition, 0L);
            if (context.follows() || first <= cursor.position().next()) {
                throw KafkaFaults.outOfRange(cursor.position(), first);
            }
            cursor.skipTo(first);
            consumer.seek(partition, first);
        }
    }

    private void commit() {
        Map<String, String> positions = buffer.takeCheckpointed();
        if (positions.isEmpty() || options.group().isEmpty()) {
            return;
        }
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        for (String text : positions.values()) {
            KafkaPosition position = KafkaPosition.parse(text);
            offsets.put(
                    position.topicPartition(),
                    new OffsetAndMetadata(position.next(), OffsetRule.BEGAN_AT + position.start()));
        }
        brokers.commit(options.group().orElseThrow(), offsets);
    }

    private PartitionCursor cursor(TopicPartition partition) {
        return Objects.requireNonNull(cursors.get(partition));
    }
}
