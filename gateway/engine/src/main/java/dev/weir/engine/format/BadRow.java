package dev.weir.engine.format;

import java.util.Objects;

/** Gives up on one row. The message is the row's problem. */
public final class BadRow extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadRow(String problem) {
        super(problem, null, false, false);
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
