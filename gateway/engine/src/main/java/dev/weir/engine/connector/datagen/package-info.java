/**
 * Made-up rows, with the options of Flink's datagen connector.
 */
package dev.weir.engine.connector.datagen;
