package dev.weir.engine.pgtype;

/** A value that PostgreSQL would refuse. The message completes "The value …". */
public final class UnstorableValue extends Exception {
    private static final long serialVersionUID = 1L;

    UnstorableValue(String predicate) {
        super(predicate, null, false, false);
    }
}
