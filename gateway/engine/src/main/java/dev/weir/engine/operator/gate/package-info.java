/** Gates, which record the late rows that the operator after them would drop without a word. */
package dev.weir.engine.operator.gate;
