/**
 * What connectors know of formats. A {@link dev.weir.engine.format.Format} makes a {@link
 * dev.weir.engine.format.Decoder}, which turns messages and files into batches of rows. A bad row stays in its batch,
 * with its problem, so that it can be counted and recorded.
 *
 * <p>Each format is a package below this one, and a line in {@code builtin.Formats}.
 */
package dev.weir.engine.format;
