package dev.weir.engine.source;

import java.util.List;

/**
 * The position that a partition reports, and from which it can be read again.
 *
 * @param at in the feed's own spelling
 * @param rows how many rows came before it
 */
record Bookmark(String at, long rows, List<TimeTrail.Stretch> trail) {}
