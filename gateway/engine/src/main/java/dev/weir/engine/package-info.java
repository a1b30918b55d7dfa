/**
 * What runs on Flink's workers. A row goes from a {@code connector} through a {@code format} to the {@code reader}, then
 * through each {@code operator}, and to PostgreSQL by the {@code sink}.
 */
package dev.weir.engine;
