/** Checks a call's arguments, and works out its types, while it is planned. */
package dev.weir.udfs.call;
