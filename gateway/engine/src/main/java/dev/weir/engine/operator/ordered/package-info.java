/** Operators over a key's rows in event-time order. */
package dev.weir.engine.operator.ordered;
