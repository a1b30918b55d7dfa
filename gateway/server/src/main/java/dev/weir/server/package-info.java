/**
 * The gateway's process. A statement travels one way through it: {@code endpoint} → {@code session} → {@code command} →
 * {@code planning} → {@code job} → {@code cluster}. {@code startup.Server} puts those parts together.
 */
package dev.weir.server;
