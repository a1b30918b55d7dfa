package dev.weir.engine.connector.kafka;

import dev.weir.engine.reader.StateText;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/**
 * How far one partition has been read.
 *
 * @param topicId tells the topic from a later one of the same name
 * @param start the offset at which the job began
 * @param stop the offset before which it ends, or {@link #NO_STOP}
 */
public record KafkaPosition(String topic, int partition, String topicId, long start, long next, long stop) {
    static final long NO_STOP = Long.MAX_VALUE;

    /** Stands for the id of a topic until the broker has been asked. */
    private static final String UNKNOWN_TOPIC = "";

    /**
     * Where Flink's own reader had got to.
     *
     * @param next negative if it had not begun
     */
    public static KafkaPosition inherited(TopicPartition partition, long next, Optional<Long> stop) {
        return new KafkaPosition(
                partition.topic(), partition.partition(), UNKNOWN_TOPIC, 0, next, stop.orElse(NO_STOP));
    }

    boolean isInherited() {
        return topicId.equals(UNKNOWN_TOPIC);
    }

    static KafkaPosition parse(String text) {
        return StateText.read(text, KafkaPosition.class);
    }

    TopicPartition topicPartition() {
        return new TopicPartition(topic, partition);
    }

    KafkaPosition at(long offset) {
        return new KafkaPosition(topic, partition, topicId, start, offset, stop);
    }

    /** The same rows over again. */
    KafkaPosition rewound() {
        return new KafkaPosition(topic, partition, topicId, start, start, next);
    }

    public String toJson() {
        return StateText.write(this);
    }
}
