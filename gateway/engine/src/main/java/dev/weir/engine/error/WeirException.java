package dev.weir.engine.error;

import java.io.Serializable;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A fault worded for users: one plain sentence, and optionally why, what to try, and where in the statement. */
public final class WeirException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** A place in the statement; both count from 1. */
    public record Position(int line, int column) implements Serializable {}

    private final ErrorCode code;
    private @Nullable String detail;
    private @Nullable String hint;
    private @Nullable Position position;
    private @Nullable String near;

    public WeirException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public WeirException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public WeirException withDetail(@Nullable String text) {
        detail = text;
        return this;
    }

    public WeirException withHint(@Nullable String text) {
        hint = text;
        return this;
    }

    public WeirException at(int line, int column) {
        position = new Position(line, column);
        return this;
    }

    /** Names a word of the statement to point at, for code that never sees the statement's text. */
    public WeirException near(String word) {
        near = word;
        return this;
    }

    /** For an error about text that the user never saw. */
    public WeirException withoutPosition() {
        position = null;
        return this;
    }

    /** A copy with each of its texts changed, and with no cause. */
    public WeirException reworded(UnaryOperator<String> change) {
        WeirException copy = new WeirException(code, change.apply(getMessage()))
                .withDetail(detail == null ? null : change.apply(detail))
                .withHint(hint == null ? null : change.apply(hint));
        copy.position = position;
        copy.near = near;
        return copy;
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }

    public ErrorCode code() {
        return code;
    }

    public @Nullable String detail() {
        return detail;
    }

    public @Nullable String hint() {
        return hint;
    }

    public @Nullable Position position() {
        return position;
    }

    public @Nullable String nearWord() {
        return near;
    }
}
