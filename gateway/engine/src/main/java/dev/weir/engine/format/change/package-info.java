/** The JSON of tools for change data capture: an envelope around the versions of a row before and after. */
package dev.weir.engine.format.change;
