package dev.weir.engine.format.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the start of a file says about the rest.
 *
 * @param bytes how much comes before the rows: a byte-order mark, a title, a header
 * @param firstRowProblem set if the first row seems to be a header of unknown names, and must not count as data
 */
public record Preamble(
        TextLayout layout,
        int bytes,
        int lines,
        List<String> notices,
        @Nullable String firstRowProblem) {}
