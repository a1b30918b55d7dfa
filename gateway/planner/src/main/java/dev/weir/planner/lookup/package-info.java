/** Makes joins to ordinary tables lookups, and refuses the uses of such a table that would freeze it in a live job. */
package dev.weir.planner.lookup;
