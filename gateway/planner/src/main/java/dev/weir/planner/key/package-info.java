/**
 * Derives what makes a result's rows unique. For {@code GROUP BY window_start, window_end, branch} over a {@code TUMBLE},
 * the key has two parts: the window, which either bound spells, and the branch. Each node passes the parts on, so a
 * select list that drops the branch is refused by name.
 */
package dev.weir.planner.key;
