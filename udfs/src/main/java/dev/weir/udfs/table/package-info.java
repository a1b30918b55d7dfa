/** Functions that read a table row by row, with state for each key. */
package dev.weir.udfs.table;
