/**
 * Reads a plan without changing it: refuses what Weir can't keep its promise for, and works out how far back a result
 * depends on its sources.
 */
package dev.weir.planner.analyze;
