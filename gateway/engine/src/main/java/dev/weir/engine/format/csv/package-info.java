/** CSV. The separator and the header of each file are found by holding its first rows against the columns. */
package dev.weir.engine.format.csv;
