/** Functions of one row's values. */
package dev.weir.udfs.scalar;
