package dev.weir.engine.connector.kafka;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.reader.ReadPosition;
import java.util.function.Supplier;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RetriableException;

/** Words Kafka's errors for users. */
final class KafkaFaults {
    private KafkaFaults() {}

    static String unreachable(KafkaOptions options) {
        return "Kafka at " + options.servers() + " is unreachable.";
    }

    static String noTopic(String topic) {
        return "Kafka has no topic \"" + topic + "\".";
    }

    static String openTransaction(KafkaPosition position) {
        return "A transaction that is still open in Kafka holds back " + position.topicPartition() + " at offset "
                + position.next() + ".";
    }

    static WeirException translate(KafkaException error, KafkaOptions options) {
        String config = ExceptionUtils.findThrowable(error, ConfigException.class)
                .map(Throwable::getMessage)
                .orElse(null);
        if (error instanceof RetriableException || (config != null && config.contains("No resolvable bootstrap"))) {
            return new WeirException(ErrorCode.UNREACHABLE, unreachable(options), error);
        }
        if (error instanceof AuthenticationException || error instanceof AuthorizationException) {
            return new WeirException(ErrorCode.PERMISSION_DENIED, "Kafka refused access.", error)
                    .withDetail(error.getMessage());
        }
        if (config != null || error instanceof InvalidTopicException) {
            return new WeirException(ErrorCode.INVALID_OPTION, "Kafka's client refused the stream's options.", error)
                    .withDetail(config == null ? error.getMessage() : config);
        }
        return new WeirException(ErrorCode.IO_ERROR, "Kafka can't be read.", error).withDetail(error.getMessage());
    }

    /** Builds a client. The cause of a failure is left out, since it may quote a password. */
    static <T> T start(Supplier<T> client, KafkaOptions options) {
        try {
            return client.get();
        } catch (KafkaException error) {
            throw ExceptionUtils.findThrowable(error, ConfigException.class).isPresent()
                    ? translate(error, options)
                    : new WeirException(
                                    ErrorCode.INVALID_OPTION, "Kafka's client can't start with the stream's options.")
                            .withHint("Check the 'properties.sasl.*' and 'properties.ssl.*' options.");
        }
    }

    static WeirException outOfRange(KafkaPosition position, long earliest) {
        String partition = position.topicPartition().toString();
        return new WeirException(
                        ErrorCode.DATA_LOST,
                        earliest > position.next()
                                ? "Kafka deleted offsets " + position.next() + " to " + (earliest - 1) + " of "
                                        + partition + " before they were read."
                                : "Kafka no longer has offset " + position.next() + " of " + partition
                                        + ", which the job had reached.")
                .withHint(ReadPosition.IF_LOST);
    }
}
