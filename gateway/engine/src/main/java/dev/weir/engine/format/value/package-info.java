/** Parses numbers, times and booleans from text, in the spellings that real exports use. */
package dev.weir.engine.format.value;
