/** Watermarks, wall clocks and the times at which results are written. */
package dev.weir.engine.time;
