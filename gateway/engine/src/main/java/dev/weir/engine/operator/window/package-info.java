/**
 * The window aggregate. {@code WindowOperator} holds each shard's windows in one of three ways: a table for each
 * window, slices that windows share, or sessions. Each is a {@code Windows}, which the state layer stores and
 * restores.
 */
package dev.weir.engine.operator.window;
