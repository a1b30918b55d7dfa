package dev.weir.engine.format.value;

/** A parser whose values fit in a long, so that a batch can hold them without an object each. */
public abstract class PackingParser implements ValueParser {
    /** False where the type's precision is too high for {@link #pack}. */
    public boolean packs() {
        return true;
    }

    public abstract long pack(byte[] bytes, int from, int to, boolean literal);
}
