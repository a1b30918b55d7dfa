package dev.weir.engine.format;

import org.jspecify.annotations.Nullable;

/** The rows of a list of messages. Each message gives one row, but a JSON array gives one for each element. */
public interface MessageBatch extends RowBatch {
    /** The index of the message that a row came from. */
    int message(int index);

    /** One of the values that {@link Format#metadata} offers. */
    default @Nullable Object metadata(int index, String key) {
        throw new IllegalArgumentException(key);
    }
}
