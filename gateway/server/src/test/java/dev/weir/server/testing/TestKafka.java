package dev.weir.server.testing;

import dev.weir.broker.KafkaBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.Awaitility;

/** One broker for all tests. A test that stops it must start it again. */
public final class TestKafka {
    private static TestKafka shared;

    private final KafkaBroker broker;
    private final Admin admin;
    private final AtomicInteger topics = new AtomicInteger();

    private TestKafka(KafkaBroker broker) {
        this.broker = broker;
        admin = Admin.create(clientOptions(Map.of()));
    }

    public static synchronized TestKafka shared() {
        if (shared == null) {
            try {
                Path folder = Files.createTempDirectory("weir-kafka");
                shared = new TestKafka(KafkaBroker.start(folder));
                Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                    shared.broker.close();
                    FileUtils.deleteQuietly(folder.toFile());
                }));
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
        return shared;
    }

    public KafkaBroker broker() {
        return broker;
    }

    public String address() {
        return broker.address();
    }

    public Admin admin() {
        return admin;
    }

    /** Creates a topic, and gives its name. */
    public String topic(int partitions) {
        String name = "topic" + topics.incrementAndGet();
        await(admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                .all());
        awaitLeaders(name, partitions);
        return name;
    }

    /** The controller answers before the broker leads the new partitions. */
    public void awaitLeaders(String topic, int partitions) {
        try (KafkaConsumer<String, String> consumer = consumer()) {
            consumer.endOffsets(IntStream.range(0, partitions)
                    .mapToObj(partition -> new TopicPartition(topic, partition))
                    .toList());
        }
    }

    /** The options of a table on the topic, but for its format. */
    public String options(String topic) {
        return "'connector' = 'kafka', 'topic' = '" + topic + "', 'properties.bootstrap.servers' = '" + address() + "'";
    }

    /** Returns once the broker has them all. A null value is a tombstone. */
    public void send(String topic, int partition, String... values) {
        try (KafkaProducer<String, String> producer = producer(Map.of())) {
            List<Future<?>> sent = new ArrayList<>();
            for (String value : values) {
                sent.add(producer.send(new ProducerRecord<>(topic, partition, null, value)));
            }
            sent.forEach(TestKafka::await);
        }
    }

    /** Waits until the topic's first partition has at least so many values. */
    public List<String> read(String topic, int count) {
        List<String> values = new ArrayList<>();
        try (KafkaConsumer<String, String> consumer = consumer()) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            Awaitility.await().pollInSameThread().atMost(Duration.ofMinutes(1)).until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
                return values.size() >= count;
            });
        }
        return values;
    }

    /** Every message that is committed now, partition by partition. */
    public List<ConsumerRecord<String, String>> committed(String topic) {
        List<ConsumerRecord<String, String>> messages = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(
                clientOptions(Map.of(
                        "auto.offset.reset", "earliest", "fetch.max.wait.ms", 10, "isolation.level", "read_committed")),
                new StringDeserializer(),
                new StringDeserializer())) {
            for (int i = 0; i < consumer.partitionsFor(topic).size(); i++) {
                var partition = new TopicPartition(topic, i);
                consumer.assign(List.of(partition));
                long end = consumer.endOffsets(List.of(partition)).get(partition);
                while (consumer.position(partition) < end) {
                    consumer.poll(Duration.ofMillis(20)).forEach(messages::add);
                }
            }
        }
        return messages;
    }

    public KafkaProducer<String, String> producer(Map<String, Object> options) {
        return new KafkaProducer<>(clientOptions(options), new StringSerializer(), new StringSerializer());
    }

    public static <T> T await(Future<T> answer) {
        try {
            return answer.get();
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    private KafkaConsumer<String, String> consumer() {
        return new KafkaConsumer<>(
                clientOptions(Map.of("auto.offset.reset", "earliest", "fetch.max.wait.ms", 50)),
                new StringDeserializer(),
                new StringDeserializer());
    }

    private Map<String, Object> clientOptions(Map<String, Object> more) {
        Map<String, Object> options = new HashMap<>(more);
        options.put("bootstrap.servers", address());
        return options;
    }
}
