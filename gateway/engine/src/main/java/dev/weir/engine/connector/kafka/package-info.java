/**
 * Kafka's topics, with the options of Flink's own connector. KafkaFetcher reads all of a stream's partitions with one
 * consumer, and TopicWriter sends the rows of an INSERT in transactions.
 */
package dev.weir.engine.connector.kafka;
