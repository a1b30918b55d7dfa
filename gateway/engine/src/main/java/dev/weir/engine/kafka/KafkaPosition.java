package dev.weir.engine.kafka;

import dev.weir.engine.source.StateText;
import org.apache.kafka.common.TopicPartition;

/**
 * How far one partition has been read.
 *
 * @param topicId tells the topic from a later one of the same name
 * @param start the offset at which the job began
 * @param stop the offset before which it ends, or {@link #NO_STOP}
 */
record KafkaPosition(String topic, int partition, String topicId, long start, long next, long stop) {
    static final long NO_STOP = Long.MAX_VALUE;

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

    String spell() {
        return StateText.write(this);
    }
}
