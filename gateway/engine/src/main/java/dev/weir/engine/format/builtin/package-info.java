/** The list of formats. It has a package to itself because it depends on them all. */
package dev.weir.engine.format.builtin;
