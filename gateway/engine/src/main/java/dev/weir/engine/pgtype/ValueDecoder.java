package dev.weir.engine.pgtype;

import org.jspecify.annotations.Nullable;

/** Turns one value in PostgreSQL's binary form into Flink's. One that does not fit raises a {@code WeirException}. */
@FunctionalInterface
public interface ValueDecoder {
    @Nullable
    Object decode(byte[] bytes, int at, int length);
}
