package dev.weir.server.script;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A statement of a script failed. */
public final class ScriptError extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String place;
    private final @Nullable String detail;
    private final @Nullable String hint;

    ScriptError(String place, String message, @Nullable String detail, @Nullable String hint) {
        super(message);
        this.place = place;
        this.detail = detail;
        this.hint = hint;
    }

    /** {@code file:line:column}. */
    public String place() {
        return place;
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }

    public @Nullable String detail() {
        return detail;
    }

    public @Nullable String hint() {
        return hint;
    }

    @Override
    public String toString() {
        return place + ": " + getMessage() + (detail == null ? "" : "\n" + detail) + (hint == null ? "" : "\n" + hint);
    }
}
