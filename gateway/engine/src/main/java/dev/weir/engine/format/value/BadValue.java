package dev.weir.engine.format.value;

/** Why a text is not a value of its type. The message completes the sentence "The column holds …, which". */
public final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadValue(String predicate) {
        super(predicate, null, false, false);
    }
}
