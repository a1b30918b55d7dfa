/** A message or a line as one value. */
package dev.weir.engine.format.raw;
