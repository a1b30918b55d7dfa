/**
 * Functions that Flink's own operators call in place of theirs, so that numbers keep PostgreSQL's meaning and an
 * overflow is an error.
 */
package dev.weir.engine.function;
