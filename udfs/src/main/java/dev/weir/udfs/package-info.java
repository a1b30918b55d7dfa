/** The functions that Weir adds to Flink's, each listed in {@link dev.weir.udfs.BuiltInFunctions}. */
package dev.weir.udfs;
